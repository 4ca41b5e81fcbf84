# A small smart home. Train it, try it, then replace its intents with your own:
#
#   sayso train domain.yaml -o home.sayso
#   sayso parse home.sayso "set the bedroom to 19 degrees"
#   sayso generate domain.yaml -n 20        # see what the model learns from
language: en

# Labelled lines can join the templates. Paths are relative to this file.
# data: [train.jsonl]

# What slots can hold. Built in: number, duration, text, money, percent, datetime.
types:
  room:  # a closed list: the value that your program gets, then other names for it
    values:
      kitchen: []
      living room: [lounge, sitting room]
      bedroom: [master bedroom]
      bathroom: [bath]
      office: [study]
      hallway: [hall]
  state:
    values: [on, off]
  door:
    values:
      front: [main]
      back: [rear, garden]
      garage: []
  playlist:  # an open list: other values may occur, and come back as typed
    values: [focus, road trip, dinner jazz, morning coffee, workout, rainy day, eighties hits]
    open: true
  degrees:  # a number with bounds
    number: {min: 5, max: 30}
  guest_code:  # a regular expression
    pattern: 'G\d{4}'

# Pieces that templates share, used as <name>.
rules:
  lights: (light|lights|lamp|lamps)
  in_room: in the {room}

# In a template, (a|b) is a choice, [a] is optional and {name} is a slot.
# In an example, [the words](slot) marks a slot.
# Vary the wording. Sayso adds typos, politeness and other slot values by itself.
intents:
  switch_lights:
    slots: {state: state, room: [room]}  # [room]: the slot may repeat
    required: [state]                    # without it, the decision is "confirm"
    ask: {state: "On or off?"}           # the question for a missing slot
    templates:
      - (turn|switch) {state} the <lights> [<in_room>]
      - (turn|switch|put) the [{room}] <lights> {state}
      - (turn|switch) {state} the {room} and {room} <lights>
      - "[{room}] <lights> {state}"  # YAML needs quotes where a line starts with [ or {
    examples:
      - i want the lights [off](state) in the [lounge](room) and the [hall](room)
      - it's dark in the [study](room), lights [on](state)

  set_temperature:
    slots: {temperature: degrees, room: room}
    required: [temperature]
    ask: {temperature: "How many degrees?"}
    templates:
      - (set|put|change) the (heating|thermostat|temperature) [<in_room>] to {temperature} [degrees]
      - (set|heat|warm|cool) the {room} to {temperature} [degrees]
      - make it {temperature} degrees [<in_room>]
      - "[{room}] (heating|thermostat|temp) {temperature}"
    examples:
      - i'm cold, turn the heat up to [22](temperature)
      - change the temperature in the [bedroom](room)

  start_timer:
    slots: {length: duration}
    required: [length]
    ask: {length: "For how long?"}
    templates:
      - (set|start) a (timer|countdown) [for {length}]
      - (set|start) a {length} timer
      - timer {length}
    examples:
      - let me know when [ten minutes](length) are up

  play_music:
    slots: {playlist: playlist, room: room}
    templates:
      - (play|put on|start|shuffle) (my|the) {playlist} playlist [<in_room>]
      - (play|put on) {playlist} [<in_room>]
      - (play|put on|i want to hear) some music [<in_room>]
    examples:
      - let's have [summer party](playlist) in the [kitchen](room)

  unlock_door:
    slots: {door: door, guest: guest_code}
    required: [door]
    ask: {door: "Which door?"}
    risky: true  # a wrong act does harm, so Sayso must be surer before it acts
    templates:
      - (unlock|open) the [{door}] door
      - (unlock|open) the {door} door for [guest] {guest}
      - let [guest] {guest} in (at|through) the {door} door
    examples:
      - "[back](door) door, unlock it"

# Text that must do nothing. Sayso knows small talk and negations; list what is close to your intents.
out_of_scope:
  - lock the front door
  - is the back door unlocked
  - who opened the garage door
  - cancel the timer
  - stop the music
  - what's the temperature outside
  - order new light bulbs
