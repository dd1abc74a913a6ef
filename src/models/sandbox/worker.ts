import { serve } from "../../io/worker-child.ts";
import { loadMachines } from "./machine.ts";

serve(loadMachines);
