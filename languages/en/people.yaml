# What the robot says, and tells its brain, about the people in view.
nobody: I see nobody.
