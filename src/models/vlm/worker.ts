import { serve } from "../../io/worker-child.ts";
import { loadEngine } from "./engine.ts";

serve(loadEngine);
