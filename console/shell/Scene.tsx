import { Box, Cctv } from "lucide-react";
import { useState } from "react";
import { useClient, useStore } from "../context.ts";
import { RoomPanel } from "../room/RoomPanel.tsx";
import { SightPanel } from "../sight/SightPanel.tsx";
import { OpenWebcam } from "../sight/WebcamControl.tsx";

const TABS = [
  ["room", Box],
  ["cameras", Cctv],
] as const;

/** The room or the cameras. Only the one that shows is drawn, or sent pictures. */
export function Scene() {
  const { words, link, webcam } = useClient();
  const first = useStore(link, ({ camerasFirst }) => (camerasFirst ? "cameras" : "room"));
  const capturing = useStore(webcam.state, ({ phase }) => phase !== "off");
  const [chosen, choose] = useState<(typeof TABS)[number][0]>();
  const shown = chosen ?? first;
  return (
    <div className="scene">
      <div className="scene-bar">
        <nav className="tabs" aria-label={words("tabs")}>
          {TABS.map(([tab, Icon]) => (
            <button key={tab} type="button" aria-pressed={tab === shown} onClick={() => choose(tab)}>
              <Icon size={16} />
              <span>{words(`tab.${tab}`)}</span>
            </button>
          ))}
        </nav>
        {(shown === "cameras" || capturing) && <OpenWebcam />}
      </div>
      {shown === "room" ? <RoomPanel /> : <SightPanel />}
    </div>
  );
}
