import { useCallback, useState } from "react";
import type { ViewPoint } from "../../src/contracts/vision.ts";
import type { ShownView } from "../../src/server/sight-protocol.ts";
import { useClient, useOnline, useSession, useStore } from "../context.ts";
import { CameraView } from "./CameraView.tsx";
import { ObjectsCard } from "./ObjectsCard.tsx";
import { PeopleCard } from "./PeopleCard.tsx";
import { type Aim, TrackerCard } from "./TrackerCard.tsx";
import { WebcamOffer } from "./WebcamControl.tsx";

/** Every camera's view, and under them what is known of the things, the people and the trackers. */
export function SightPanel() {
  const { words, link, point, webcam } = useClient();
  const browserCameras = useStore(link, ({ offer }) => offer?.browserCameras);
  const sending = useStore(webcam.state, ({ phase }) => phase === "on");
  const halted = useSession((view) => view.halted);
  const trackers = useSession((view) => view.trackers);
  const cameras = useSession((view) => view.cameras).filter(
    ({ camera, status }) => status === "live" || (status !== "closed" && !browserCameras?.includes(camera)),
  );
  const [tracked, setTracked] = useState<ReadonlyMap<string, ShownView>>(new Map());
  const [naming, setNaming] = useState<string>();
  const [aim, setAim] = useState<Aim>();
  const onTracked = useCallback(
    (camera: string, view: ShownView) => setTracked((before) => new Map(before).set(camera, view)),
    [],
  );
  const shows = (name: string): boolean => cameras.some(({ camera }) => camera === name);
  const views = [...tracked].filter(([camera]) => shows(camera));
  const wanted = browserCameras?.find((name) => !shows(name));
  const offering = cameras.length === 0 || (wanted !== undefined && !sending);

  function choose(camera: string, at: ViewPoint): void {
    if (aim?.camera === camera) {
      setAim(undefined);
      aim.take(at);
      return;
    }
    point(camera, at);
    setNaming(undefined);
  }

  return (
    <section className="sight" aria-label={words("cameras")} data-halted={halted} data-online={useOnline()}>
      <div className="views" data-count={cameras.length + Number(offering)}>
        {offering && <WebcamOffer wanted={wanted} />}
        {cameras.map((state) => (
          <CameraView
            key={state.camera}
            state={state}
            tracked={tracked.get(state.camera)}
            aiming={aim?.camera === state.camera}
            onTracked={onTracked}
            onChoose={choose}
          />
        ))}
      </div>
      <div className="cards">
        {cameras.length > 0 && (
          <ObjectsCard views={views} naming={naming} onNaming={setNaming} onChoose={choose} />
        )}
        <PeopleCard />
        {trackers.map((state) => (
          <TrackerCard
            key={state.tracker}
            state={state}
            aiming={aim?.camera === state.tracker}
            aim={setAim}
          />
        ))}
      </div>
    </section>
  );
}
