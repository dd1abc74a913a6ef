/** Model-written, and apart from the language's examples, so that the fit meets words that are new to it. */
export const SENTENCES = `
Could you carry this basket out to the balcony? | I left my umbrella somewhere near the lift.
Put the heavy boxes underneath the workbench. | What time does the pharmacy close on Sundays?
My grandmother used to keep bees. | Hand me the small screwdriver with the yellow handle.
Is anybody waiting in the corridor? | Take these envelopes down to reception.
I think the printer has jammed again. | How many chairs do we need for tonight?
Switch off the fan before you leave. | Tell me about the history of Portugal.
Bring the striped towel and a bar of soap. | Where did you put my reading glasses?
We are expecting two guests around eight. | Move the ladder away from the window.
Did the parcel arrive this morning? | Show our visitor the way to the library.
The soup needs a little more salt. | Read me the last message from my brother.
Why is the dishwasher making that noise? | Leave the newspaper on the footstool.
I would rather walk than take the bus. | Find the green folder and give it to Maria.
Can you reach the jar on the top shelf? | Remind me to ring the dentist tomorrow.
That was not the one I meant. | Roll forward about half a metre.
Who won the race yesterday? | Pick up everything that fell behind the sofa.
My knee has been hurting since Tuesday. | Hold this steady while I tighten the bolt.
Are there any clean spoons left? | Sort the bottles by size.
It looks like it might snow later. | Come back when the battery is full.
Which of these plants needs watering? | Slide the tray a bit further to the left.
I have never been any good at chess. | Check whether the garage is still open.
Do you remember what we talked about? | Throw out the bruised pears.
The meeting has been moved to room twelve. | Pass me another sheet of sandpaper, please.
How long would it take to cycle there? | Stay here until the nurse comes.
She said the train was running late. | Tidy the toys into the wooden chest.
Would you mind lowering the blinds? | Try the other drawer.
I am looking for something to read. | Fetch a warm blanket from the spare room.
What is the square root of eighty one? | Follow the woman in the grey coat.
Our neighbours have just bought a puppy. | Turn it off. | Put that down. | Not that one.
The bigger one. | Over there. | Good evening. | Try again. | A bit slower. | On the left. | Thank you.
Forty seven. | Continue. | Louder. | Tomorrow. | Upstairs. | Help. | Purple. | Again. | Finished. | Seven.
Kitchen. | Why? | Careful. | Closer. | Perfect.
`
  .trim()
  .split(/\s*[|\n]\s*/);
