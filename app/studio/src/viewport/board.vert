uniform mat4 projection;
uniform mat3 turn;

in vec3 position;
in vec3 normal;
// The colour, and the flags of `Surface`.
in uvec4 surface;

out vec3 seen_normal;
// Coordinate i is 0 on the triangle's side i, and 1 at the opposite corner.
out vec3 heights;
flat out uvec4 look;

void main() {
    gl_Position = projection * vec4(position, 1.0);
    seen_normal = turn * normal;
    heights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(2, 0, 1)));
    look = surface;
}
