# Other ways to state the goals of the tasks that ship, written by a model. No planner is trained on those under `test`.
fill_order:
  train:
    - the order is for {first} and {second}
    - we need {first} and {second} labelled and ready
    - put together {first} and {second}
    - "new order: {first}, {second}"
    - sort out {first} as well as {second}
    - have {first} and {second} checked and set out
  test:
    - a patient is waiting for {first} and {second}
    - could we do {first} plus {second} next
    - the ward has asked for some {first} and some {second}
    - one bottle of {first}, one of {second}
    - make up a prescription of {first} with {second}
    - "{first} and {second} go out today"
    - let's work through {first}, then {second}
    - both {first} and {second} should end up in the tray
    - the doctor prescribed {first} along with {second}
    - supply {first} together with {second}
    - help me issue {first} and also {second}
    - next on the list are {first} and {second}
cook:
  train:
    - the order is for {order}
    - we need one {order}
    - put together the {order}
    - "new order: {order}"
    - prepare and serve the {order}
    - have the {order} sent out
  test:
    - a guest is waiting for {order}
    - could we do {order} next
    - table four has asked for some {order}
    - one bowl of {order}, please
    - whip up a pot of {order}
    - "{order} is on the menu today"
    - let's get the {order} going
    - some hot {order} should end up at the hatch
    - the customer wants {order}
    - rustle up some {order}
    - help me with this {order}
    - next on the list is {order}
