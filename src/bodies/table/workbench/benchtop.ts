import { PERSON, ROBOT } from "../../../contracts/world.ts";
import type { Chance } from "../../../math/chance.ts";
import type { Point } from "../../../math/geometry.ts";
import { apart, IDENTITY } from "../../../math/space.ts";
import type { TableSpec } from "../spec.ts";
import { Tabletop, type Thing } from "../tabletop.ts";
import { ordinaryProp } from "./disturbances.ts";
import type { Physics } from "./physics.ts";

/** The place of whatever lies in no other. */
export const BARE_TABLE = "tabletop";
export const PERSONS_HAND_Z = 0.14;
const LIFTED_M = 0.03;
const IN_HAND_M = 0.07;

export const bareTableOf = ({ widthM, depthM }: TableSpec): TableSpec["places"][number] => ({
  id: BARE_TABLE,
  x: widthM / 2,
  y: depthM * 0.46,
  widthM: widthM - 0.1,
  depthM: 0.12,
});

/** A tabletop whose things are where the physics has them. */
export class Benchtop extends Tabletop {
  readonly #physics: Physics;

  constructor(spec: TableSpec, physics: Physics, label: string) {
    const bare = { ...bareTableOf(spec), label };
    super({ ...spec, places: [...spec.places.filter(({ id }) => id !== BARE_TABLE), bare] });
    this.#physics = physics;
    for (const thing of this.things) this.#stand(thing, super.positionOf(thing));
  }

  #stand(thing: Thing, { x, y }: Point, aboveM = 0): void {
    const index = this.things.indexOf(thing);
    const z = aboveM + (this.#physics.props[index]?.heightM ?? 0) / 2;
    this.#physics.setPose(index, { ...IDENTITY, position: [x, y, z] });
  }

  override positionOf(thing: Thing): Point {
    const [x, y] = this.#physics.poseOf(this.things.indexOf(thing)).position;
    return { x, y };
  }

  override settle(thing: Thing, place: TableSpec["places"][number]): void {
    super.settle(thing, place);
    this.#stand(thing, super.positionOf(thing));
  }

  /** The arm whose fingers are closed on it. */
  gripperOf(thing: Thing): number | undefined {
    const { position } = this.#physics.poseOf(this.things.indexOf(thing));
    const arm = this.#physics.layout.arms.findIndex(
      (_, arm) =>
        apart(this.#physics.toolOf(arm), position) < IN_HAND_M && this.#physics.read(arm).squeeze > 0.1,
    );
    return arm < 0 ? undefined : arm;
  }

  /** Brings each thing's place up to date with the physics. Gives whether any has changed. */
  follow(): boolean {
    const moved = this.things.filter((thing, index) => {
      if (thing.at === PERSON) return false;
      const [x, y, z] = this.#physics.poseOf(index).position;
      const isLifted = z > (this.#physics.props[index]?.heightM ?? 0) / 2 + LIFTED_M;
      if ((isLifted || thing.at === ROBOT) && this.gripperOf(thing) !== undefined) {
        const isNew = thing.at !== ROBOT;
        thing.at = ROBOT;
        return isNew;
      }
      const under = this.spec.places.find(
        (place) => Math.abs(x - place.x) <= place.widthM / 2 && Math.abs(y - place.y) <= place.depthM / 2,
      );
      const place = under ?? this.place(BARE_TABLE);
      if (place && place.id !== thing.at) super.settle(thing, place);
      else return false;
      return true;
    });
    return moved.length > 0;
  }

  /** What the person holds goes with their hand. */
  carry(): void {
    const thing = this.heldBy(PERSON);
    if (thing) this.#stand(thing, this.hands.person, PERSONS_HAND_Z - 0.03);
  }

  /** New bottles, with one of them somewhere that the robot reaches. Gives it, and another such place. */
  stage(chance: Chance): { object: string; target: string } {
    this.#physics.rebuild(this.things.map(() => ordinaryProp(chance)));
    this.#physics.sendHome();
    this.#physics.holdCard();
    const open = this.spec.places.filter(({ reach }) => reach !== "human");
    const object = chance.pick(this.things) as Thing;
    const roomy = open.filter(({ id }) => id === object.home || !this.things.some(({ home }) => home === id));
    const home = this.place(object.home);
    const source = (chance.happens(0.5) && roomy.find((place) => place === home)) || chance.pick(roomy);
    for (const thing of this.things) thing.at = thing.home;
    for (const thing of this.things) {
      const place = (thing === object && source) || this.place(thing.home);
      if (place) super.settle(thing, place);
      const { x, y } = super.positionOf(thing);
      this.#stand(thing, { x: x + chance.between(-0.012, 0.012), y: y + chance.between(-0.04, 0.04) });
    }
    return {
      object: object.id,
      target: chance.pick(roomy.filter((place) => place !== source))?.id ?? object.home,
    };
  }
}
