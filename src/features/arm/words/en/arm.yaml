# What the robot says of its arm.

# It goes on, and asks for nothing.
unfamiliar: This is new to me, but I'll try.
unfamiliar.sight: I can hardly see {object}, but I'll try.

# At an alarm. Each names what the policy's actions differ in most.
unsure.sight: I can't see {object} well enough.
unsure.place: I'm not sure where to move for {object}.
unsure.height: I'm not sure how far up or down to go for {object}.
unsure.turn: I'm not sure how to turn my hand for {object}.
unsure.grip: I'm not sure of my grip on {object}.
goOn: Shall I go on?
left: I'll leave it there.
didItWork: Did that work?
it: this

# Failures
missedGrab: I couldn't get hold of {object}.
slip: "{object} slipped."
notDone: That didn't work.
taken: You have {object} now.
noSkill: I haven't learned to do that.
unnamed: Tell me which thing, and where to.
handsFull: I'm already holding something.
mayHold: I may still have something in my gripper. Please take it out first.
handsEmpty: I'm not holding that.
outOfReach: That's out of my reach.
outOfWorkspace: I stopped, because that would take my arm outside its workspace.
handInTheWay: I stopped, because a hand is in my way.
overloaded: I stopped, because my arm is pushing against something.
badReading: I stopped, because my arm's readings make no sense.
noPicture: I stopped, because I get no picture from the camera {camera}.
private: My policy runs on another machine, and the privacy settings keep what I see on this one.

# A policy that misbehaves
silent: I stopped, because my policy sent nothing for {seconds} seconds.
noActions: I stopped, because my policy sent no actions.
wrongWidth: I stopped, because my policy sent {got} numbers for a step, and my arm needs {wanted}.
wrongLength: I stopped, because my policy's chunks differ in length or have over {most} steps.
notNumbers: I stopped, because my policy sent values that are not numbers.
tooSlow: I stopped, because my policy's answers come too late to use.
policyLost: I stopped, because my policy gave no answer that I could use.
