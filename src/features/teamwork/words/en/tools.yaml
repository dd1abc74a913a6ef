wording:
  switch_to:
    examples:
      - get [the aspirin](object)
      - get [the aspirin](object) instead of [the naproxen](old)
      - i need [the aspirin](object) instead of [the naproxen](old)
      - i want [the tomato soup](object) instead of [the onion soup](old)
      - make it [the aspirin](object)
      - switch to [the aspirin](object)
      - change it to [the aspirin](object)
      - swap [the naproxen](old) for [the aspirin](object)
      - replace [the naproxen](old) with [the aspirin](object)
      - use [the aspirin](object) instead of [the naproxen](old)
      - make [the tomato soup](object) instead of [the onion soup](old)
      - i meant [the aspirin](object)
      - i meant [the aspirin](object) not [the naproxen](old)
      - it should be [the aspirin](object)
      - it should be [the aspirin](object) not [the naproxen](old)
      - "[the aspirin](object) instead of [the naproxen](old)"

  work_together:
    examples:
      - let's [clear the table](goal) together
      - can we [clear the table](goal) together
      - shall we [clear the table](goal) together
      - work with me to [clear the table](goal)
    intent: [Let me think.]

  share_work:
    examples:
      - switch roles
      - swap roles
      - swap jobs
      - { say: "i'll do [the onions](what)", args: { who: human } }
      - { say: "i'll get [the dish](what)", args: { who: human } }
      - { say: "leave [the plating](what) to me", args: { who: human } }
      - { say: "the person does [the dish](what)", args: { who: human } }
      - { say: "the robot does [the dish](what)", args: { who: robot } }
      - { say: "you do [the onions](what)", args: { who: robot } }
      - { say: "do [the plating](what)", args: { who: robot } }
      - { say: "you get [the dish](what)", args: { who: robot } }

  steer_job:
    examples:
      - { say: carry on, args: { action: resume } }
      - { say: continue, args: { action: resume } }
      - { say: go on, args: { action: resume } }
      - { say: keep going, args: { action: resume } }
      - { say: give up the task, args: { action: abandon } }
      - { say: cancel the task, args: { action: abandon } }
      - { say: cancel the order, args: { action: abandon } }
      - { say: cancel the job, args: { action: abandon } }
      - { say: drop the task, args: { action: abandon } }

  explain:
    examples:
      - { say: what are you doing, args: { about: doing } }
      - { say: what are you up to, args: { about: doing } }
      - { say: what are you waiting for, args: { about: doing } }
      - { say: why, args: { about: why } }
      - { say: why is that, args: { about: why } }
      - { say: why are you doing that, args: { about: why } }
      - { say: why did you do that, args: { about: why } }
      - { say: what should i do, args: { about: next } }
      - { say: what should i do next, args: { about: next } }
      - { say: what do i do, args: { about: next } }
      - { say: what's next, args: { about: next } }
      - { say: how can i help, args: { about: next } }
