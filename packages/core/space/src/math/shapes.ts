export type Vec3 = [x: number, y: number, z: number];

export interface Quat {
  w: number;
  x: number;
  y: number;
  z: number;
}

/** A local point p lies at `origin + rotation·p`. */
export interface Transform {
  origin: Vec3;
  rotation: Quat;
}

/** The signed distance of p is `normal·p + d`. */
export interface Plane {
  normal: Vec3;
  d: number;
}

export interface Sphere {
  center: Vec3;
  radius: number;
}
