import { BufferAttribute, CircleGeometry, Color, Mesh, MeshBasicMaterial } from "three";

/** A level disc, or a slice of one, that fades from `opacity` at its middle to nothing at its edge. */
export function fadingDisc(radiusM: number, colour: string, opacity: number, arcRad = 2 * Math.PI): Mesh {
  const geometry = new CircleGeometry(radiusM, 28, -arcRad / 2, arcRad);
  const paint = new Color(colour).toArray();
  const { count } = geometry.getAttribute("position");
  const corners = Array.from({ length: count }, (_, index) => [...paint, index === 0 ? opacity : 0]);
  geometry.setAttribute("color", new BufferAttribute(new Float32Array(corners.flat()), 4));
  return new Mesh(
    geometry,
    new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
  );
}
