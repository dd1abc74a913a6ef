import { serve } from "../../io/worker-child.ts";
import { loadMethods } from "./methods.ts";

serve(loadMethods);
