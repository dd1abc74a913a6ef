import { ChatPanel } from "../chat/ChatPanel.tsx";
import { TEXT_BOX_ID } from "../chat/Composer.tsx";
import { useClient } from "../context.ts";
import { Banners } from "./Banners.tsx";
import { Header } from "./Header.tsx";
import { Scene } from "./Scene.tsx";
import { useShortcuts } from "./shortcuts.ts";

/** The header and the banners belong to every view of a session; `main` holds the view. */
export function App() {
  const { words } = useClient();
  useShortcuts();
  return (
    <div className="app">
      <a className="skip" href={`#${TEXT_BOX_ID}`}>
        {words("skipToChat")}
      </a>
      <Header />
      <Banners />
      <main className="panels">
        <Scene />
        <ChatPanel />
      </main>
    </div>
  );
}
