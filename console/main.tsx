import "@fontsource-variable/inter/wght.css";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/room.css";
import "./styles/chat.css";
import "./styles/cards.css";
import "./styles/controls.css";
import "./styles/sight.css";
import "./styles/settings.css";
import { createRoot } from "react-dom/client";
import { startClient } from "./client.ts";
import { ClientContext } from "./context.ts";
import { App } from "./shell/App.tsx";
import { loadWords } from "./words.ts";

const words = await loadWords();
document.documentElement.lang = words("language");
document.title = words("title");

createRoot(document.getElementById("root") ?? document.body).render(
  <ClientContext value={startClient(words)}>
    <App />
  </ClientContext>,
);
