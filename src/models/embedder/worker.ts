import { serve } from "../../io/worker-child.ts";
import { loadEncoder } from "./encoder.ts";

serve(loadEncoder);
