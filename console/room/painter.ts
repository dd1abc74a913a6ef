import { Box2, type PerspectiveCamera, type Scene, Vector2, WebGLRenderer } from "three";

const EMULATED = /swiftshader|llvmpipe|softpipe|software|basic render/i;
const MAX_PIXELS = { card: 5_000_000, emulated: 1_300_000 };

/** Draws on a canvas that keeps its picture, so that a frame need only cover what has changed. */
export interface Painter {
  /** The processor is doing a graphics card's work. */
  emulated: boolean;
  /** Sizes are in CSS pixels, and `scale` is a share of full resolution. True if the picture was lost. */
  resize(width: number, height: number, scale: number): boolean;
  /** Draws `area`, in CSS pixels, or everything. Resolves with the milliseconds it took to finish. */
  paint(scene: Scene, camera: PerspectiveCamera, area?: Box2): Promise<number>;
  dispose(): void;
}

/** Drawing calls return at once. A fence tells when the work is done, without blocking the microphone. */
async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  do await new Promise((resolve) => setTimeout(resolve, 4));
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED);
  gl.deleteSync(fence);
}

/** Gives nothing where the browser has no WebGL. */
export function createPainter(canvas: HTMLCanvasElement): Painter | undefined {
  const gl = canvas.getContext("webgl2", { antialias: true, preserveDrawingBuffer: true });
  if (!gl) return undefined;
  const renderer = new WebGLRenderer({ canvas, context: gl, alpha: true });
  const about = gl.getExtension("WEBGL_debug_renderer_info");
  const emulated = EMULATED.test(String(gl.getParameter(about?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)));
  const pixels = new Vector2();
  let ratio = 1;
  renderer.setScissorTest(true);

  return {
    emulated,
    resize(width, height, scale) {
      const affordable = Math.sqrt(MAX_PIXELS[emulated ? "emulated" : "card"] / (width * height));
      ratio = scale * Math.min(devicePixelRatio, 2, affordable);
      const wanted = new Vector2(width, height).multiplyScalar(ratio).ceil();
      if (wanted.equals(pixels)) return false;
      pixels.copy(wanted);
      renderer.setSize(pixels.x, pixels.y, false);
      return true;
    },
    async paint(scene, camera, area) {
      const startedAt = performance.now();
      const part = new Box2(new Vector2(), pixels.clone());
      if (area) {
        const [min, max] = [area.min.clone().multiplyScalar(ratio), area.max.clone().multiplyScalar(ratio)];
        part.intersect(new Box2(min.floor(), max.ceil()).expandByScalar(3));
      }
      const { x: width, y: height } = part.getSize(new Vector2());
      if (width === 0 || height === 0) return 0;
      // Narrowing the camera to the part also leaves out every model that lies outside it.
      const stretch = (camera.aspect * pixels.y) / pixels.x;
      camera.setViewOffset(
        stretch * pixels.x,
        pixels.y,
        stretch * part.min.x,
        part.min.y,
        stretch * width,
        height,
      );
      renderer.setViewport(part.min.x, pixels.y - part.max.y, width, height);
      renderer.setScissor(part.min.x, pixels.y - part.max.y, width, height);
      renderer.render(scene, camera);
      camera.clearViewOffset();
      await finished(gl);
      return performance.now() - startedAt;
    },
    dispose: () => renderer.dispose(),
  };
}
