import { serve } from "../../io/worker-child.ts";
import { readStudyData } from "./folder.ts";
import { reportPage } from "./report.ts";

const methods = { page: (folder: string) => reportPage(readStudyData(folder)) };
export type ReportMethods = typeof methods;

serve(async () => methods);
