import { Box, Cctv, Handshake } from "lucide-react";
import { useState } from "react";
import { useClient, useSession, useStore } from "../context.ts";
import { RoomPanel } from "../room/RoomPanel.tsx";
import { SightPanel } from "../sight/SightPanel.tsx";
import { OpenWebcam } from "../sight/WebcamControl.tsx";
import { TeamPanel } from "../team/TeamPanel.tsx";

const TABS = {
  task: { Icon: Handshake, Panel: TeamPanel },
  room: { Icon: Box, Panel: RoomPanel },
  cameras: { Icon: Cctv, Panel: SightPanel },
};
type Tab = keyof typeof TABS;

/** The shared task, the room or the cameras. Only the one that shows is drawn, or sent pictures. */
export function Scene() {
  const { words, link, webcam } = useClient();
  const hasBoard = useSession(({ board }) => board !== undefined);
  const hasTask = useSession(({ taskExamples, plan }) => (taskExamples ?? plan) !== undefined);
  const camerasFirst = useStore(link, (state) => state.camerasFirst);
  const capturing = useStore(webcam.state, ({ phase }) => phase !== "off");
  const [chosen, choose] = useState<Tab>();
  const tabs: Tab[] = hasBoard
    ? ["task", "cameras"]
    : hasTask
      ? ["room", "task", "cameras"]
      : ["room", "cameras"];
  const shown =
    chosen && tabs.includes(chosen) ? chosen : hasBoard ? "task" : camerasFirst ? "cameras" : "room";
  const { Panel } = TABS[shown];
  return (
    <div className="scene">
      <div className="scene-bar">
        <nav className="tabs" aria-label={words("tabs")}>
          {tabs.map((tab) => {
            const { Icon } = TABS[tab];
            return (
              <button key={tab} type="button" aria-pressed={tab === shown} onClick={() => choose(tab)}>
                <Icon size={16} />
                <span>{words(`tab.${tab}`)}</span>
              </button>
            );
          })}
        </nav>
        {(shown === "cameras" || capturing) && <OpenWebcam />}
      </div>
      <Panel />
    </div>
  );
}
