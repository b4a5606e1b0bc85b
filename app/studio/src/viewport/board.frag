// The constants for the flags are put in front of this. Colours are sRGB throughout, as in figures.

uniform vec3 lamp;
uniform vec2 matt;
uniform vec2 glossy;
// The tint of backs, and its share.
uniform vec4 back;
uniform vec3 ink;
// Half an edge's width, in pixels. Each of its two faces draws one half.
uniform float half_edge;

in vec3 seen_normal;
in vec3 heights;
flat in uvec4 look;

layout (location = 0) out vec4 pixel;

bool has(uint flag) {
    return (look.a & flag) != 0u;
}

// How much of the pixel the board's edges cover. They thin out on small faces, so that a fine mesh does not turn black.
float edge_cover() {
    vec3 across = dFdx(heights), down = dFdy(heights);
    vec3 sizes = inversesqrt(across * across + down * down + 1e-12);
    float cover = 0.0;
    for (int side = 0; side < 3; side++) {
        float width = min(half_edge, 0.09 * sizes[side]) * (has(RIM << side) ? 3.4 : 1.0);
        float distance = max(heights[side] * sizes[side], 0.0);
        if (has(EDGE << side)) {
            cover = max(cover, min(distance + 0.5, width) - max(distance - 0.5, -width));
        }
    }
    return clamp(cover, 0.0, 1.0);
}

void main() {
    vec3 color = vec3(look.rgb) / 255.0;
    vec3 normal = seen_normal / max(length(seen_normal), 1e-6);
    float cover = edge_cover();
    if (has(GLOSSY)) {
        float lit = 0.5 + 0.5 * dot(normal, lamp);
        float glint = max(dot(normal, normalize(lamp + vec3(0.0, 0.0, 1.0))), 0.0);
        color = color * (glossy.x + glossy.y * lit * lit) + 0.26 * pow(glint, 40.0) + 0.06 * pow(glint, 4.0);
    } else {
        float lit = 0.5 + 0.5 * dot(gl_FrontFacing ? normal : -normal, lamp);
        color = mix(color, back.rgb, has(TWO_SIDED) && !gl_FrontFacing ? back.a : 0.0) * (matt.x + matt.y * lit * lit);
    }
    pixel = vec4(mix(color, ink, cover), 1.0);
}
