pub fn run(_: surfboard_host::Host, _: surfboard_host::Budget, _: Option<String>) -> surfboard_sdk::Result<()> {
    Ok(())
}
