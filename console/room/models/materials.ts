import { ShaderMaterial, type Texture } from "three";

// Light and gamma are worked out for each vertex and not for each pixel, as three's own materials do.
// The models are plain enough to look the same, and emulated WebGL draws them much faster.

/** Soft daylight from above, a warm bounce from the floor, and the sun from the south. */
const DAYLIGHT = `
  vec3 facing = normalize(mat3(modelMatrix) * normal);
  vec3 light = mix(vec3(0.64, 0.57, 0.49), vec3(0.77, 0.75, 0.72), 0.5 + 0.5 * facing.z)
    + vec3(0.32, 0.30, 0.27) * max(0.0, dot(facing, vec3(-0.19, -0.6, 0.78)));`;

function painted(lighting: string): ShaderMaterial {
  return new ShaderMaterial({
    vertexColors: true,
    vertexShader: `
      varying vec3 paint;
      void main() {
        ${lighting}
        paint = pow(color.rgb * light, vec3(1.0 / 2.2));
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: "varying vec3 paint; void main() { gl_FragColor = vec4(paint, 1.0); }",
  });
}

/** Shared by every model. The colours are in the geometry. */
export const LIT = painted(DAYLIGHT);
export const GLOWING = painted("float light = 1.0;");

/** Shows a picture exactly as it is. Disposing of the material frees the picture too. */
export function pictured(picture: Texture): ShaderMaterial {
  const material = new ShaderMaterial({
    uniforms: { picture: { value: picture } },
    vertexShader: `
      varying vec2 at;
      void main() {
        at = uv;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader:
      "uniform sampler2D picture; varying vec2 at; void main() { gl_FragColor = texture2D(picture, at); }",
  });
  material.addEventListener("dispose", () => picture.dispose());
  return material;
}
