/** Metres. */
export type Vec3 = [x: number, y: number, z: number];
/** Of unit length. */
export type Quat = [x: number, y: number, z: number, w: number];

/** Where something is, and how it is turned. */
export interface Transform {
  position: Vec3;
  rotation: Quat;
}

export const IDENTITY: Transform = { position: [0, 0, 0], rotation: [0, 0, 0, 1] };

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export const vec3 = ([x = 0, y = 0, z = 0]: readonly number[]): Vec3 => [x, y, z];
export const plus = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const times = (a: Vec3, factor: number): Vec3 => [a[0] * factor, a[1] * factor, a[2] * factor];
export const lengthOf = ([x, y, z]: Vec3): number => Math.sqrt(x * x + y * y + z * z);
export const apart = (a: Vec3, b: Vec3): number => lengthOf(minus(a, b));
export const cross = ([ax, ay, az]: Vec3, [bx, by, bz]: Vec3): Vec3 => [
  ay * bz - az * by,
  az * bx - ax * bz,
  ax * by - ay * bx,
];

/** The same direction, and no longer than `most`. */
export const atMost = (a: Vec3, most: number): Vec3 => times(a, Math.min(1, most / (lengthOf(a) || 1)));

/** Turns by `b` and then by `a`. */
export const product = ([ax, ay, az, aw]: Quat, [bx, by, bz, bw]: Quat): Quat => [
  aw * bx + ax * bw + ay * bz - az * by,
  aw * by - ax * bz + ay * bw + az * bx,
  aw * bz + ax * by - ay * bx + az * bw,
  aw * bw - ax * bx - ay * by - az * bz,
];

export function rotated([x, y, z, w]: Quat, point: Vec3): Vec3 {
  const twice = times(cross([x, y, z], point), 2);
  return plus(plus(point, times(twice, w)), cross([x, y, z], twice));
}

/** The rotation about a vector, by its length in radians. */
export function rotationBy(turn: Vec3): Quat {
  const angle = lengthOf(turn);
  return [...times(turn, angle > 0 ? Math.sin(angle / 2) / angle : 0), Math.cos(angle / 2)];
}

/** The shortest turn that takes `from` to `to`, about fixed axes, as `rotationBy` takes it. */
export function turnBetween(from: Quat, to: Quat): Vec3 {
  const [x, y, z, w] = product(to, [-from[0], -from[1], -from[2], from[3]]);
  const sine = lengthOf([x, y, z]);
  return times([x, y, z], sine > 0 ? ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / sine : 0);
}

/** Roll, pitch and yaw about the fixed x, y and z axes, as a URDF gives them. */
export const rotationOf = ([roll, pitch, yaw]: Vec3): Quat =>
  product(rotationBy([0, 0, yaw]), product(rotationBy([0, pitch, 0]), rotationBy([roll, 0, 0])));

/** Where `inner`, which is given in the frame of `outer`, is in the frame that `outer` is given in. */
export const within = (outer: Transform, inner: Transform): Transform => ({
  position: plus(outer.position, rotated(outer.rotation, inner.position)),
  rotation: product(outer.rotation, inner.rotation),
});

/** Where the outer frame is in the inner one. */
export function inverse({ position, rotation: [x, y, z, w] }: Transform): Transform {
  const rotation: Quat = [-x, -y, -z, w];
  return { rotation, position: times(rotated(rotation, position), -1) };
}
