# A trading desk: orders, positions, charts, news and alerts. README.md gives the conventions.
#
# In a template, (a|b) is a choice, [a] is optional, (a;b) is both in any order, {instrument} is a rule
# and {name} is a slot. In an example, [the words](slot) marks a slot.
# Every sentence of a risky intent's templates runs unasked, so allow only what says all it means.
language: en
data: [train.jsonl]

types:
  instrument: {values: instruments.csv}
  indicator: {values: indicators.csv}
  direction:
    values:
      above: [over, exceeds, ">", ">=", higher than, greater than, more than, north of, tops, surpasses]
      below: [under, "<", "<=", lower than, less than, beneath, south of]
  amount: {number: {min: 0.00000001}}  # above zero; coins and lots come in fractions
  whole: {number: {min: 1, integer: true}}
  # Which of several things is meant
  side: {values: [buys, sells]}
  exit:
    values:
      stop: [stops, stop loss, stop losses, sl]
      take profit: [take profits, profit target, target, targets, tp]
  age:
    values:
      newest: [latest, most recent, last one, just placed, just entered, just made]
      oldest: [first, earliest]
  place: {values: {first: [1st], second: [2nd], third: [3rd], fourth: [4th], last: []}}
  scope: {values: {all: [both, every]}}
  pick: {values: [one of]}
  fraction: {values: {half: [], third: [], quarter: []}}
  move: {values: {down: [drops, falls, dips], up: [rises, gains, climbs, jumps]}}

rules:
  # Everyday phrases
  show: (show|show me|display|list|view|pull up|bring up|give me|gimme|let me see|let's see|check|see)
  want: (i want|i need|i'd like|can i get|can i have|let me have|give me|gimme)
  want_to: (i want to|i'd like to|i wanna|i need to|let's|let me|time to|go ahead and|looking to)
  whats: (what's|what is|whats)
  now: (now|right now|today|at the moment|currently|rn|atm)
  at_once: (now|right now|asap|immediately|right away)
  remove: (remove|delete|get rid of|drop|ditch|lose|kill|scrap|clear|hide|take away|nuke|wipe)

  # Instruments and indicators, alone or in a row
  stock: ({instrument}|{instrument}|{instrument} (stock|shares|stock|shares|share|common stock))
  instruments: >-
    ({instrument} (and|&|plus) {instrument}|{instrument}[,] {instrument}|
    {instrument}, {instrument}[,] [and] {instrument}|{instrument} {instrument} {instrument} [{instrument}])
  one_or_more: ({instrument}|{instrument}|<instruments>)
  indicators: >-
    ({indicator} (and|&|plus) [the] {indicator}|{indicator}[,] {indicator}|
    {indicator}, {indicator}[,] [and] {indicator})

  # The parts of an order
  units: >-
    (shares|shares|shares|share|shs|lots|lot|contracts|units|
    (sh|contract|unit|coins|coin|tokens|ounces|ounce|oz|barrels|barrel))
  size: >-
    ({quantity} {instrument}|{quantity} <stock>|{quantity} <units> [of] {instrument}|
    {instrument}[,] {quantity} [<units>]|{quantity} (more|of|x) {instrument}|
    {quantity} (more|additional) <units> of {instrument})
  cash: >-
    ({price}|{price}|${price}|{price} (dollars|bucks|usd|a share|per share|each)|
    (${price}|{price} dollars) (a share|per share|each|apiece))
  limit: >-
    (at <cash>|at {price}|@ {price}|@{price}|for <cash>|(limit|lmt|limit price|price|px|entry) {price}|
    (at|with) a (limit|limit price|price) of <cash>|at {price} (limit|or better)|
    (limit|limit order|limit price) (at|of|@) [$]{price}|(as|with|using) a limit [order] (at|@) [$]{price}|
    (with|at) a [$]{price} limit|at [$]{price} (lmt|limit order))
  buy_limit: >-
    (at <cash> (or (less|lower|below|under|cheaper)|max|at most)|(max price|maximum price) [of] [$]{price}|
    (at|paying|pay) no more than <cash>|no higher than <cash>)
  sell_limit: >-
    (at <cash> (or (more|higher|above|over)|min|minimum|at least)|(min price|minimum price) [of] [$]{price}|
    (for|at) no less than <cash>|no lower than <cash>)
  market: >-
    (at market|at the market|at [the] market price|market|mkt|(@|at) (mkt|market)|<at_once>|
    [as a|with a|using a|via] market order|at [the] (current|current market|going|best available) (price|rate))
  stop: >-
    ((stop|stop loss|sl|stop-loss|stoploss|s/l) [at|@] {stop_loss}|(sl|stop)(:|=) {stop_loss}|
    [a|my] (stop|stop loss|protective stop) (at|of) [$]{stop_loss}|[a] {stop_loss} stop [loss]|
    (stop me out|cut it|cut losses|stop out) at {stop_loss})
  target: >-
    ((tp|take profit|target|take-profit|t/p|pt|profit target) [at|@] {take_profit}|(tp|target)(:|=) {take_profit}|
    [a] (target|take profit|profit target) (at|of) [$]{take_profit}|[a] {take_profit} (target|take profit)|
    (targeting|aiming for|take profits at|taking profit at|cash out at) {take_profit})
  exits: (<stop>|<target>|<stop>[,| and] <target>|<stop> <target>|<target>[,| and] <stop>)
  order: >-
    (<size>|<size> <limit>|<size> <limit>|<size> <market>|
    <size> [with] <exits>|<size> <limit>[,| with] <exits>|<size>, <market>)
  terse_order: >-
    ({quantity}@{price} {instrument}|{instrument} {quantity}@{price}|
    {quantity} (@|at) {price} {instrument}|{instrument} (@|at) {price} (x|qty|size|for) {quantity}|
    {instrument} (x|qty|size|quantity) {quantity} [<limit>]|{quantity} ${instrument} [<limit>]|
    {quantity} {instrument}@{price}|{instrument} <limit>, {quantity} <units>)
  part_order: (<stock>|[some] {instrument} <limit>|{quantity} [<units>] [<limit>]|{instrument} [<limit>] <exits>)
  buy: (buy|buy|buy|purchase|long|go long)
  buy_slang: >-
    (grab|grab me|get me|pick up|scoop up|scoop|snag|snap up|acquire|load up on|accumulate|cop|nab|
    buy me|ape into|get long|put me in for)
  sell: (sell|sell|sell|short|go short|sell short)
  sell_slang: >-
    (dump|unload|offload|sell off|let go of|part with|get rid of|ditch|shed|trim|flog|short sell|
    get short|dispose of)
  place: (place|put in|submit|enter|send|create|set up|work|fire off|queue up|execute|make|put through|new)

  # Orders and positions
  cancel: (cancel|cancel|cxl|pull|kill|scrap|delete|remove|withdraw|revoke|void|yank|nix|axe|call off|scratch|abort|drop)
  pending: (open|pending|working|resting|outstanding|unfilled|active|live|limit|queued)
  # Quoted, since YAML reads " #" as the start of a comment.
  order_number: "(order {order_id}|order #{order_id}|order (number|no|no.|id|ref) {order_id}|(ticket|order id) [#]{order_id})"
  to_stop: (stop|stop loss|sl|stop-loss|protective stop)
  to_target: (target|take profit|tp|profit target|take-profit)
  set: (set|set|put|place|add|attach)
  change: (change|move|move|update|adjust|amend|modify|edit|raise|lower)
  on_position: (on|for|to) [my] {instrument} [position]
  reaches: >-
    ((falls|drops|dips|rises|climbs|goes|gets|breaks|trades|moves|is) {direction} <level>|
    (falls|drops|rises|goes|breaks) {direction} <level>|(hits|reaches|touches) <level>)
  held: ([my] {instrument} [position|shares]|[my] {instrument} (long|short)|my position in {instrument})
  part: ({fraction}|a {fraction}|{percent})
  position: (position|position|pos|trade|holding|holdings|stake|long|short|exposure)
  close: (close|close|close out|exit|flatten|liquidate|unwind|get out of|get me out of|square|square off|cash out of|bail on|wind down)
  holdings: (positions|open positions|holdings|portfolio|open trades|book|exposure|investments|stocks|longs and shorts)
  pnl: (p&l|pnl|p/l|profit and loss|unrealized p&l|open pnl|gains and losses|unrealised gains|profit)

  # Charts
  chart: (chart|chart|chart|graph|price chart)
  window: (<chart>|<chart>|chart (window|tab)|window|tab)
  open: (open|open up|pull up|bring up|load|show|show me|display|launch|fire up|throw up|put up|pop open|call up)
  shut: (close|close|shut|dismiss|hide|exit|close out|close down|x out|put away|take down|<remove>)
  candles: (candles|bars|candlesticks|timeframe|time frame|interval|view)
  on_timeframe: ({timeframe}|on [the] {timeframe} [<candles>]|(with|in|using) {timeframe} (candles|bars))
  timeframe: (timeframe|time frame|tf|interval|resolution|candle size|bar size|candle length|chart period)
  switch: (switch|change|flip|move|set|swap|shift|toggle|put)
  this_chart: (the chart|this chart|my chart|this|it|the graph|here)
  that_chart: ({instrument}|[the|my] {instrument} <chart>)
  add: (add|add|apply|plot|draw|overlay|show|show me|display|put|put on|put up|throw on|slap on|turn on|enable|insert|attach|bring up|load)
  study: (indicator|study|overlay|line)
  studies: (indicators|studies|overlays|technicals|oscillators)
  with_period: >-
    ({indicator} {period}|{period} {indicator}|{period}( |-)(period|day|bar) {indicator}|{indicator}\({period}\)|
    {indicator}[,] (period|length|lookback) {period}|{indicator} with [a] (period|length|lookback) [of] {period}|
    {indicator} (over|with) {period} (periods|bars))

  # News and alerts
  news: (news|news|headlines|stories|articles|coverage|news stories)
  feed: (news|news feed|feed|newsfeed|headlines|news panel|wire)
  about: (about|on|for|regarding|related to|mentioning|concerning|covering|around|re)
  subject: ({instrument}|{topic}|{topic}|<instruments>)
  alert: (alert|alert|price alert|alarm|notification|heads up)
  alerts: (alerts|alerts|price alerts|alarms|notifications)
  that_alert: >-
    ({instrument} <alert>|{instrument} <alert>|<alert> (on|for) {instrument}|<alert>)
  notify: >-
    (alert me|notify me|tell me|let me know|ping me|warn me|text me|message me|buzz me|lmk|wake me [up]|
    give me a (shout|heads up)|send me (an alert|a notification)|shout|holler|flag it|hit me up|remind me)
  when: (when|if|when|if|once|as soon as|the moment|whenever)
  level: ({price}|{price}|{price}|${price}|{price} (dollars|bucks))
  crosses: >-
    ([goes|is|gets|moves|trades|breaks|crosses|closes] {direction} <level>|{direction} <level>|
    (hits|reaches|touches|gets to|is at|trades at|tags|crosses) <level>|
    (drops|falls|dips|rises|climbs) (to|{direction}) <level>)

intents:
  buy:
    slots: {quantity: amount, instrument: instrument, price: amount, stop_loss: amount, take_profit: amount}
    required: [quantity, instrument]
    ask: {quantity: "How many?", instrument: "What do you want to buy?"}
    risky: true
    templates:
      - <buy> <order>
      - buy <size> [<limit>]
      - <buy_slang> <order>
      - <buy_slang> <size> [<limit>]
      - (<buy>|b) <terse_order> [<exits>]
      - (buy|purchase) <size>[,] <buy_limit>
      - (bid {price} for <size>|<place> a bid to buy <size> <limit>)
      - (<buy>|<buy_slang>) <part_order>
      - <want_to> (buy|purchase|go long|pick up|grab|get) <order>
      - (i'll take|i'll buy|put me down for|count me in for) <size> [<limit>]
      - (i want|i need|i'd like|can i get|gimme) {quantity} <units> of {instrument} [<limit>]
      - <place> (a buy|a buy order|a long|a purchase) (for|on|of) <order>
      - <place> (an order|a trade) to (buy|purchase) <order>
      - ([<place> a] limit order to buy|<place> a (limit buy|buy limit) [order] [for|on|of]) <size> <limit> [<exits>]
      - ([<place> a] market order to buy|<place> a (market buy|buy market) [order] [for|on|of]) <size> [[with] <exits>]
      - (lift|take) the (offer|ask) (for|on|with) <size> [<limit>]
      - (limit buy|buy limit|buy order[:]|new buy order|buy to open|bto) <size> <limit> [<exits>]
      - (market buy|mkt buy|buy at market|buy another|buy back) <size>
      - (open|enter|take|start|initiate|put on) a long [position|trade] (in|on) {instrument}[, {quantity} <units>] [<limit>] [<exits>]
      - (go|get) long on {instrument} [(with|for) {quantity} <units>] [<limit>] [<exits>]
      - "{instrument}[:|,] <buy> {quantity} [<units>] [<limit>] [<exits>]"
      - "{quantity} [<units>] {instrument}[,] (buy|long) [<limit>] [<exits>]"
      - (at|@|for) <cash>[,] (<buy>|<buy_slang>) <size> [<exits>]
      - <buy> <size>[,] (<stop>;<limit>;<target>)
      - with <exits>, <buy> <size> [<limit>]
      - add {quantity} [more] (<units> of {instrument} [to my portfolio]|[<units>] to my {instrument} (position|long)) [<limit>]
      - "{instrument} (looks cheap|looks strong|is breaking out|just dipped), (buy|grab|get me) {quantity} [<units>] [<limit>]"
    examples:
      - buy [10](quantity) [apple](instrument) at [225](price)
      - buy [a hundred](quantity) [nvda](instrument)
      - buy [1.5k](quantity) [ford](instrument) at [11](price)
      - buy [40](quantity)@[231.5](price) [aapl](instrument) sl[225](stop_loss) tp[250](take_profit)
      - pick up [two dozen](quantity) shares of [best buy](instrument)
      - long [0.25](quantity) [btc](instrument) @ [61.5k](price), stop [59k](stop_loss)
      - buy [10](quantity)x [amd](instrument)
      - buy [15](quantity) [target](instrument) with a target of [170](take_profit)
      - i'll pay [88](price) a share for [30](quantity) [disney](instrument)
      - buy [60](quantity) [intel](instrument), don't pay more than [31](price)
      - get me into [solana](instrument), [12](quantity) coins
      - buy [5](quantity) ounces of [gold](instrument)
      - buy [25](quantity) [msft](instrument) limit [410.5](price) stop [399](stop_loss) target [440](take_profit)
      - buy [uber](instrument) at [71](price), [300](quantity) shares
      - buy [two hundred and fifty](quantity) shares of [pfizer](instrument) at [twenty six](price) dollars
      - go long [2](quantity) lots [eurusd](instrument) at [1.0815](price), tp [1.095](take_profit), sl [1.076](stop_loss)
      - buy [1,200](quantity) [bac](instrument) @ [39.85](price)
      - long [nvda](instrument) [75](quantity) shares, take profit at [155](take_profit)
      - buy [half a million](quantity) [usdjpy](instrument) with a stop at [149.2](stop_loss)

  sell:
    slots: {quantity: amount, instrument: instrument, price: amount, stop_loss: amount, take_profit: amount}
    required: [quantity, instrument]
    ask: {quantity: "How many?", instrument: "What do you want to sell?"}
    risky: true
    templates:
      - <sell> <order>
      - sell <size> [<limit>]
      - <sell_slang> <order>
      - <sell_slang> <size> [<limit>]
      - <sell> <terse_order> [<exits>]
      - (sell|short) <size>[,] <sell_limit>
      - (offer <size> for sale|<place> an offer to sell <size>) <limit>
      - (<sell>|sell off|unload|offload) <part_order>
      - sell my <stock>
      - <want_to> (sell|short|go short|unload|dump|offload|get rid of) <order>
      - (sell|<sell_slang>) {quantity} [<units>] of my <stock> [<limit>|<market>]
      - <place> (a sell|a sell order|a short|a short sale) (for|on|of) <order>
      - <place> (an order|a trade) to (sell|short) <order>
      - ([<place> a] limit order to sell|<place> a (limit sell|sell limit) [order] [for|on|of]) <size> <limit> [<exits>]
      - ([<place> a] market order to sell|<place> a (market sell|sell market) [order] [for|on|of]) <size> [[with] <exits>]
      - (limit sell|sell limit|sell order[:]|new sell order|sell to open) <size> (<limit>|<sell_limit>) [<exits>]
      - (market sell|mkt sell|sell at market|sell another|short another) <size>
      - (open|enter|take|start|initiate|put on) a short [position|trade] (in|on) {instrument}[, {quantity} <units>] [<limit>] [<exits>]
      - ((go|get) short on|bet against) {instrument} [(with|for) {quantity} <units>] [<limit>] [<exits>]
      - "{instrument}[:|,] <sell> {quantity} [<units>] [<limit>] [<exits>]"
      - "{quantity} [<units>] {instrument}[,] (sell|short) [<limit>] [<exits>]"
      - (at|@|for) <cash>[,] (<sell>|<sell_slang>) <size> [<exits>]
      - <sell> <size>[,] (<stop>;<limit>;<target>)
      - with <exits>, <sell> <size> [<limit>]
      - (trim|reduce|cut|lighten|lighten up on) [my] {instrument} [position] by {quantity} [<units>] [<limit>]
      - (put {quantity} {instrument} up for sale|sell {quantity} {instrument} short) [<limit>]
      - "{instrument} (looks toppy|looks weak|is breaking down|has run too far), (sell|short|dump) {quantity} [<units>] [<limit>]"
    examples:
      - sell [5](quantity) [tesla](instrument)
      - sell [a hundred](quantity) [nvda](instrument)
      - short [2k](quantity) [at&t](instrument) at [19.4](price)
      - sell [40](quantity)@[231.5](price) [aapl](instrument) sl[238](stop_loss) tp[215](take_profit)
      - sell [a dozen](quantity) shares of [best buy](instrument)
      - short [0.25](quantity) [btc](instrument) @ [61.5k](price), stop [63k](stop_loss)
      - sell [10](quantity)x [amd](instrument)
      - short [15](quantity) [target](instrument), target [120](take_profit)
      - sell [60](quantity) [intel](instrument) for no less than [33](price)
      - take [25](quantity) shares off my [apple](instrument) position
      - cash in [8](quantity) of my [costco](instrument) shares
      - sell [500](quantity) barrels of [brent](instrument)
      - sell [25](quantity) [msft](instrument) limit [440.5](price) stop [452](stop_loss) target [410](take_profit)
      - sell [uber](instrument) at [79](price), [300](quantity) shares
      - sell [a hundred and twenty](quantity) shares of [nike](instrument) at [eighty five](price) dollars
      - go short [2](quantity) lots [gbpusd](instrument) at [1.2915](price), tp [1.275](take_profit), sl [1.299](stop_loss)
      - dump [1,200](quantity) [wfc](instrument) @ [59.85](price)
      - short [oil](instrument) [6](quantity) contracts, take profit at [66](take_profit)
      - hit the bid for [200](quantity) [intel](instrument)
      - take profit on [30](quantity) shares of [meta](instrument)

  buy_stop:
    slots: &waiting {quantity: amount, instrument: instrument, direction: direction, price: amount}
    required: [quantity, instrument, price]
    ask: {quantity: "How many?", instrument: "What do you want to buy?", price: "At what price?"}
    confirm: "Buy {quantity} {instrument} once it is {direction} {price}"
    risky: true
    templates:
      - (buy|purchase|go long) <size> <when> (it|the price) <reaches>
      - <when> {instrument} <reaches>[,] buy {quantity} [<units>]
      - "[<place> a] (buy stop [order] [for|on]|stop order to buy|stop buy) <size> (at|@) <level>"
    examples:
      - buy [5](quantity) [tesla](instrument) if it rises [above](direction) [320](price)

  sell_stop:
    slots: *waiting
    required: [quantity, instrument, price]
    ask: {quantity: "How many?", instrument: "What do you want to sell?", price: "At what price?"}
    confirm: "Sell {quantity} {instrument} once it is {direction} {price}"
    risky: true
    templates:
      - (sell|short|dump) <size> <when> (it|the price) <reaches>
      - <when> {instrument} <reaches>[,] sell {quantity} [<units>]
      - "[<place> a] (sell stop [order] [for|on]|stop order to sell|stop sell) <size> (at|@) <level>"
    examples:
      - sell [5](quantity) [apple](instrument) if it falls [below](direction) [220](price)

  cover:
    slots: {quantity: amount, instrument: instrument, price: amount}
    required: [quantity, instrument]
    ask: {quantity: "How many?", instrument: "What do you want to cover?"}
    risky: true
    templates:
      - (cover|cover|buy to cover) <size> [<limit>|<market>]
      - cover {quantity} [<units>] of my {instrument} short [<limit>]
    examples:
      - cover [4](quantity) [amazon](instrument)

  reduce_position:
    slots: {instrument: instrument, quantity: amount, fraction: fraction, percent: percent}
    required: [instrument]
    ask: {instrument: "Which position?"}
    risky: true
    always_confirm: true
    templates:
      - (close|close out|exit|sell|cover|take off|trim) <part> [of] <held>
      - (sell|close|dump|unload) [a] {fraction} of my {instrument}
      - (close|close out|exit) {quantity} [<units>] (of <held>|{instrument})
      - ((reduce|cut|trim) <held> by <part>|(reduce|cut|trim) my {instrument} short by {quantity})
    examples:
      - close [half](fraction) of my [tesla](instrument) position
      - sell a [third](fraction) of my [nike](instrument)

  set_exits:
    slots: {instrument: instrument, stop_loss: amount, take_profit: amount}
    risky: true
    templates:
      - <set> a (<to_stop> [<on_position>] (at|to|@) [$]{stop_loss}|<to_target> [<on_position>] (at|to|@) [$]{take_profit})
      - <set> a (<to_stop> (at|of) {stop_loss}|<to_target> (at|of) {take_profit}) <on_position>
      - (set|tighten|widen|<change>) (my|the) ([{instrument}] <to_stop>|<to_stop> (on|for) {instrument}) to [$]{stop_loss}
      - (<to_stop> on {instrument} at {stop_loss}|<to_target> on {instrument} at {take_profit})
      - (set|<change>) (my|the) ([{instrument}] <to_target>|<to_target> (on|for) {instrument}) to [$]{take_profit}
      - <set> a <to_stop> (at {stop_loss} and a <to_target> at {take_profit} <on_position>|<on_position> at {stop_loss} and a <to_target> at {take_profit})
    examples:
      - set a stop loss on [tesla](instrument) at [280](stop_loss)

  cancel_exit:
    slots: {instrument: instrument, kind: exit, order_price: amount}
    required: [kind]
    ask: {kind: "The stop or the take profit?"}
    confirm: "Cancel the {kind} on {instrument}"
    risky: true
    templates:
      - (cancel|remove|delete|pull) (my|the|all my) {instrument} {kind} [at {order_price}]
      - (cancel|remove|delete|pull) (my|the|all my) {kind} [(on|for|from) {instrument}]
    examples:
      - cancel my [tesla](instrument) [take profit](kind)

  change_order:
    slots: {order_id: whole, instrument: instrument, price: amount, quantity: amount}
    risky: true
    always_confirm: true
    templates:
      - <change> [the price of] (<order_number>|my {instrument} [limit] order) to (<level>|a price of {price})
      - (change|amend|modify|update) (<order_number>|my {instrument} order) to {quantity} <units> [at {price}]
      - change the (quantity|size) (of|on) (<order_number>|my {instrument} order) to {quantity}
    examples:
      - move order [1001](order_id) to [226](price)

  cancel_order:
    slots:
      order_id: whole
      instrument: instrument
      order_size: amount
      order_price: amount
      pick: pick
      side: side
      age: age
      excluded: [instrument]
    risky: true
    templates:
      - <cancel> <order_number>
      - (cancel|cxl|pull|kill|void|scrap) [#]{order_id}
      - <cancel> (my|the|that) [<pending>] {instrument} ([buy|sell] order|orders)
      - <cancel> (my|the|all|all my|any) ([<pending>|buy|sell] order|[<pending>] orders) (on|for|in) {instrument}
      - <cancel> (all|all my|all of my|my|all the) [<pending>] orders
      - <cancel> (every [<pending>] order|(that|the|my|my last) order|order)
      - (cancel|cxl|pull) (all|everything (pending|working|that hasn't filled)|whatever is still (pending|working))
      - (cancel|cxl|pull|yank|kill|withdraw) (my|the) ({instrument} (bid|bids|offer|limit|buy|sell)|(bid|bids|offer|limit) (on|for) {instrument})
      - (cancel|cxl) {instrument} (order|orders)
      - <cancel> (<order_number> (on|for) {instrument}|[the|my] {instrument} <order_number>)
      - <want_to> <cancel> (<order_number>|my {instrument} order|my [<pending>] orders)
      - (<order_number>|[the|my] {instrument} order)[,|:] (cancel|cancel it|kill it|pull it|scrap it|can go|needs cancelling)
      - (i don't want|i no longer want|i don't need) (<order_number>|(my|the|that) {instrument} order)[ anymore][, cancel it]
      - (changed my mind|never mind|oops|my mistake), <cancel> (<order_number>|the {instrument} order|that order)
      - take (<order_number>|my {instrument} (order|orders|bid)|all my orders) (off the book|out of the market|down)
      - (forget|forget about|back out of|take back|rescind|retract) (<order_number>|(my|the|that) {instrument} order)
      - (clear|wipe|clear out|flush) [all] my [<pending>] [{instrument}] orders
      - <cancel> (all|all my|all of my|any) [<pending>] {instrument} orders
      - <cancel> (my|the) (<pending> <order_number>|order with [the] (id|number) [#]{order_id})
      - (cancel|<cancel>) (my|the) {instrument} (order|buy|sell|bid|limit order) (at|@) [$]{order_price}
      - cancel {pick} (my|the) [{instrument}] orders
      - cancel (my|the) order (to (buy|sell)|for) {order_size} {instrument} [at {order_price}]
      - (cancel|pull|kill) [all] my {side} [(on|in) {instrument}]
      - cancel (the [{instrument}] order i {age}|(my|the) {age} [{instrument}] order|the {age})
      - cancel (all|all my) orders (except|except for|but|apart from|other than) {excluded} [and {excluded}]
    examples:
      - cancel order [1001](order_id)
      - cancel my [apple](instrument) order at [225](order_price)
      - cancel the order i [just placed](age)

  close_position:
    slots: {instrument: instrument}
    risky: true
    templates:
      - <close> (my|the) {instrument} <position> [<market>]
      - <close> (my|the) [whole|entire] <position> (in|on) {instrument}
      - (close out|exit|flatten|liquidate|unwind|square off|cash out [of]|get [me] out of|bail on|bail out of|pull out of) {instrument} [completely|entirely|<at_once>]
      - <close> (all|all my|all of my|my) [open] (positions|trades|holdings) [<at_once>]
      - (flatten|liquidate|exit|close out|sell|sell off|dump|get [me] out of|unwind) (everything|it all|everything i (own|hold|have)|(my|the) (whole|entire) (portfolio|book))
      - (go flat|get flat|get me flat|flatten|take me flat) [(on|in) {instrument}|<at_once>]
      - (sell|dump|unload|offload|sell off|get rid of|ditch|liquidate) (all|all my|all of my|the rest of my) <stock>
      - (sell|dump|unload|get rid of|ditch) my (whole|entire|full) ({instrument} (position|stake|holding)|(position|stake) in {instrument})
      - (cover|buy back|close) (my|the) ({instrument} short [position]|short [position] (in|on) {instrument})
      - <close> (my|the) ((whole|entire|full|open) {instrument} <position>|{instrument} (stock|long|short) position|(long|short|open) position (in|on) {instrument})
      - (sell|sell off|sell out of|liquidate|close out|dump|unload) (my {instrument} (position|holding|holdings|stake)|all [of] my (shares|holdings) (of|in) {instrument}|all the {instrument} i (own|hold|have)) [<market>]
      - (close|flatten|exit) (position|pos|trade|(this|that|my|the) (position|trade)|(position|pos|trade) {instrument}|{instrument} (position|pos|trade))
      - <want_to> <close> (my {instrument} <position>|all my positions)
      - (i want out of|i want to be out of|take me out of|i need to get out of) ({instrument}|(my|the|this) {instrument} <position>)
      - (i'm done with|i've had enough of|i'm sick of) {instrument}, (close the position|get me out|sell it all|flatten it)
      - (i don't want to|i no longer want to) (hold|own|be in) {instrument}[ anymore], (close it out|get me out|sell it all)
      - "[my] {instrument} <position>[,|:] (close it|close it out|flatten it|exit|get me out|liquidate)"
      - (take (profit|profits|the loss) and close|cut my losses and close|cut|kill|end|zero out) (my|the) {instrument} (position|trade)
    examples:
      - close my [boeing](instrument) position
      - go to cash
      - close every position i have
      - take all my risk off
      - cut my losses on [paypal](instrument)
      - pull the plug on my [oil](instrument) trade

  show_positions:
    templates:
      - <show> [all] my [current] <holdings>
      - <show> (my|the|today's) <pnl>
      - "[my|current] (<holdings>|<pnl>|pos)"
      - (portfolio|position|positions|holdings|pnl) (overview|summary|status|report|check|breakdown|list)
      - what (do i|do we) [currently] (own|hold|have on) [<now>]
      - what am i (holding|in|long|short|long and short|invested in|sitting on|carrying|exposed to) [<now>]
      - (what|which) (positions|stocks|trades|assets|names) (do i (have|hold|own|have open)|am i (in|holding)|are open)
      - (how's|how is) my (portfolio|book|<pnl>) [doing|looking|performing] [<now>]
      - how are my (positions|trades|holdings|stocks|investments) [doing|looking|performing] [<now>]
      - (am i (up or down|up|down|in profit|in the green|in the red|making money|losing money)|how much am i (up|down|making|losing)) [<now>|overall]
      - (do i have|have i got|are there|got) any (open positions|positions|open trades|holdings)
      - <whats> (in my portfolio|on my book|my <pnl>|my exposure|my portfolio worth) [<now>]
      - (<want>|<show>) (a list|a rundown|an overview|a summary|a breakdown) of (my <holdings>|what i (own|hold))
      - (<show>|tell me|remind me) (what i (own|hold)|what i'm (holding|in)|everything i (own|hold)|where i stand|how my trades are doing)
      - (<want_to> (see|look at|review|go over)|open|go to|take me to) my (positions|holdings|portfolio|<pnl>)

  show_orders:
    templates:
      - <show> [all] my [<pending>] orders
      - <show> [the|all] [<pending>] orders
      - "[my] [<pending>] orders"
      - (order|orders|my order) (list|status|blotter|queue|overview|summary)
      - (what|which) orders (do i have|have i got|are) [still] (open|pending|working|out|live|waiting|in the market)
      - (do i have|have i got|are there|got) any [<pending>] orders [left|out there|waiting]
      - (any|how many) [<pending>] orders [left|still open|still working|do i have]
      - (<whats>|anything|is anything) [still] (pending|working|unfilled|waiting to (fill|be filled|execute)|in the order queue)
      - (what hasn't|which orders haven't|which of my orders haven't) (filled|executed|gone through) [yet]
      - (<want>|<show>) (a list|a rundown|the status|an overview) of my [<pending>] orders
      - (<show>|tell me) (what orders i have|which orders are (open|pending)|orders that haven't filled|my (bids and offers|resting bids|limits|stops|targets|stops and targets|stop losses))
      - (<want_to> (see|look at|review|go over)|open|go to|take me to) my [<pending>] (orders|order list|blotter)
      - (did [all] my orders (fill|go through)|have [all] my orders (filled|gone through)) [yet]
      - (where are|what about|how are) my [<pending>] orders
      - (what have i got|what do i have|what's sitting|what's left) (working|pending|resting|queued up|waiting for a fill|unfilled)
      - (<show>|any) [my] (pending|unfilled|unexecuted|queued|resting) (trades|buys|sells|buys and sells|tickets)

  get_quote:
    slots: {instrument: [instrument]}
    templates:
      - "[current|live|last|latest] (price|quote|px) [of|for|on] <one_or_more>"
      - <one_or_more> (price|quote|px|prices|quotes|last|share price|rate|bid ask|spot) [<now>]
      - (quote|quote me|price check|price check on|q) (<one_or_more>|${instrument})
      - <whats> <stock> (at|trading at|going for|worth|priced at|selling for|sitting at|quoted at|doing) [<now>]
      - (what|where) are <instruments> (at|trading|trading at|going for) [<now>]
      - (where's|where is) {instrument} [at|trading|trading at|sitting] [<now>]
      - how much (is|for|is a share of|for one share of|are) <one_or_more> [<now>]
      - (how much|what) (does|would) [a share of|one] {instrument} (cost|go for|trade at) [<now>]
      - <whats> the [current|latest|last|live] (price|quote|value|rate|bid|ask|bid and ask|going rate) (of|for|on) <one_or_more>
      - (<whats>|tell me|check|get) {instrument}'s [current|last|share|stock] price
      - (<show>|get|get me|fetch|tell me|look up) (the price|the prices|a quote|quotes|the latest price|the last print) (of|for|on) <one_or_more>
      - (how's|how is) {instrument} (doing|trading|priced) [<now>]
      - (<want> (a quote|a price)|<want_to> (know|check|see) the price) (on|for) <one_or_more>
      - (tell me|do you know|let me know|any idea) (what {instrument} (is at|is trading at|costs|is worth)|where {instrument} is [trading])
      - (what price|what level) is {instrument} [at|trading at] [<now>]
      - "{instrument}[,] (how much|what's it at|what's the price|where's it trading)"

  open_chart:
    slots: {instrument: [instrument], timeframe: duration}
    templates:
      - ({instrument}|{instrument}|${instrument})
      - "{instrument} {timeframe} [<chart>]"
      - <one_or_more> (<chart>|charts) [<on_timeframe>]
      - <open> <one_or_more> [<on_timeframe>]
      - <open> [the|a] {instrument} [{timeframe}] <chart>
      - <open> (a|the|a new) [{timeframe}] <chart> (of|for|on) {instrument}
      - <open> [{timeframe}] (charts|graphs) (of|for) <instruments> [side by side]
      - (chart|graph|plot|chart up) <one_or_more> [<on_timeframe>]
      - (<want>|get me|draw|draw me|make) a [{timeframe}] <chart> (of|for) <one_or_more>
      - (let me see|let's see|let's look at|take me to|go to|<want_to> (see|look at|watch)) <that_chart> [<on_timeframe>]
      - (new|open|open a|open a new|open another|add a|another|create a) [{timeframe}] <chart> [[for] {instrument}]
      - "{timeframe} (<chart> [of|for] {instrument}|{instrument} [<chart>])"
      - (put|get|throw) <one_or_more> (on screen|on the screen|up on a chart|on a new chart)
      - (what does the {instrument} <chart> look like|how does {instrument} look on the {timeframe})
      - <open> ({instrument} (candles|candlesticks|price action|price history)|the (candles|price action) (for|on) {instrument})
      - <open> {instrument} in a new (tab|window|chart)

  close_chart:
    slots: {instrument: instrument, place: place, pick: pick}
    templates:
      - <shut> [the|my|that] {instrument} <window>
      - <shut> (the|this|that|the current|my) <window>
      - <shut> [the] <window> (for|of|on|with|showing) {instrument}
      - (close|shut|kill|hide|remove|exit) <chart> [{instrument}]
      - (close|shut|hide|remove) (all|all the|all my|the|both) (charts|graphs)
      - (close|<shut>) (the {place} <window>|{pick} (the|my) charts)
      - <want_to> <shut> (the {instrument}|this) <window>
      - (i'm done with|done with|i'm finished with|enough of) (the {instrument}|this|that) <window>[, close it]
      - (i don't need|i don't want|i no longer need) (the {instrument}|this|that) <window> [anymore|open]
      - "[the] {instrument} <window>[,|:] (close|close it|off|can go|shut it|get rid of it)"
      - (take|get) (the {instrument}|this|that) <chart> (off [my|the] screen|out of here|down|away)
      - (stop (showing|displaying) the {instrument} <chart>|stop charting {instrument})
      - make (the {instrument}|this) <chart> (go away|disappear)

  set_timeframe:
    slots: {timeframe: duration, instrument: instrument, place: place, scope: scope}
    templates:
      - "{timeframe} [<candles>] [instead|now]"
      - <timeframe>[:| to] {timeframe} [(on|for) {instrument}]
      - (switch|change|go|flip|move|jump|swap|go back|switch over) to [the] {timeframe} [<candles>|chart] [(on|for) {instrument}]
      - <switch> <this_chart> to {timeframe} [<candles>]
      - <switch> <that_chart> to [the] {timeframe} [<candles>]
      - (set|change|switch|adjust|update) [the] <timeframe> [(on|for|of) <that_chart>] to {timeframe}
      - (set|change|switch) ({instrument}|{instrument}'s) <timeframe> [to] {timeframe}
      - (zoom in|zoom out|drop|drop down|drill down|go down|go up|step up) to [the] {timeframe} [<candles>] [on {instrument}]
      - (use|<want>|show|show me|try) {timeframe} (candles|bars) [instead|here|on this chart]
      - use {timeframe} (candles|bars) (on|for) <that_chart>
      - make (<this_chart>|the candles|each (candle|bar)|the {instrument} (chart|candles)) {timeframe}
      - (put|show|show me|view|let me see|redraw) (this|it|this chart|the same chart) (on|in) [the] {timeframe} [<candles>]
      - (on|for) <that_chart>[,] (switch to|change to|go to|use) {timeframe} [<candles>]
      - "{instrument} (to|<timeframe> [to]) {timeframe}"
      - (<want_to> (switch|change|go) to|how about|back to) [the] {timeframe} [<candles>]
      - (change|switch) the <timeframe> [(on|for) {instrument}]
      - <switch> ({scope} [the|my] (charts|chart)|{scope} charts|the {place} chart) to {timeframe} [<candles>]

  add_indicator:
    slots: {indicator: [indicator], period: whole, instrument: instrument}
    templates:
      - <add> [the|a] {indicator} [<study>]
      - <add> [the|a] <with_period>
      - <add> [the] <indicators> [on <that_chart>]
      - (add|apply|attach) [the|a] ({indicator}|<with_period>|<indicators>) to (<this_chart>|<that_chart>)
      - (put|plot|draw|overlay|show|throw|slap|stick|pop|layer) [the|a] ({indicator}|<with_period>) (on|onto|over) (<this_chart>|<that_chart>)
      - ({indicator}|<with_period>|<indicators>) [on <that_chart>]
      - (<want>|<want_to> (see|add)|let's see|get me) [the|a] ({indicator}|<with_period>|<indicators>) [(on|for) <that_chart>|on here]
      - (on|for) <that_chart>[,] <add> ({indicator}|<with_period>|<indicators>)
      - "{instrument}[:|,] [add] ({indicator}|<with_period>)"
      - (turn|switch|toggle|put) [the] {indicator} [back] on
      - <add> {indicator} (on|for) {instrument}[,] (period|length|with [a] (period|length) [of]) {period}
      - <add> (<with_period> and {indicator}|{indicator} and <with_period>)
      - (stick|pop|chuck|lay|get|toss) (a|an|some) ({indicator}|<with_period>) (on|in|onto|under) (there|here|this|<that_chart>)
      - (can i see|let me have|i'd like to see|set up) [the|a] ({indicator}|<with_period>) (underneath|on top|in a new pane|over the candles)
      - (<add>|new) (indicator|study) ({indicator}|<with_period>)
      - (throw in|tack on|include|also add|activate|bring back) [the] ({indicator}|<indicators>) [too|as well]
      - (this chart needs|the {instrument} chart needs|i could use|how about) [a|some] ({indicator}|<with_period>)
    examples:
      - add [ema](indicator) [20](period)
      - add [ema](indicator)[50](period)
      - "[rsi](indicator)[14](period) on [spy](instrument)"
      - plot [sma](indicator)[200](period) on [cable](instrument)
      - put a [21](period)[ema](indicator) on it
      - add the [50](period) [MA](indicator) to [MA](instrument)

  change_indicator:
    slots: {indicator: indicator, old_period: whole, period: whole, instrument: instrument}
    required: [indicator, period]
    ask: {indicator: "Which indicator?", period: "What period?"}
    templates:
      - (change|set|adjust|update) [the] {indicator} [period|length] to {period} [on <that_chart>]
      - make the {indicator} {period} [instead]
      - (change|switch|update) [the] ({indicator} [from] {old_period}|{old_period} {indicator}) to {period}
    examples:
      - change [ema](indicator) [20](old_period) to [50](period)

  remove_indicator:
    slots: {indicator: [indicator], instrument: instrument, length: whole, place: place, pick: pick}
    templates:
      - <remove> [the] ({indicator} {length}|{indicator} {length}|{length} {indicator}) [from <that_chart>]
      - <remove> (the {place} (indicator|{indicator})|{pick} the <studies>)
      - <remove> [the|that|my] {indicator} [<study>]
      - <remove> [the] ({indicator}|<indicators>) (from|on|off) (<that_chart>|the chart|this chart)
      - (<remove>|turn off|take off) [the|both] <indicators>
      - (turn off|switch off|disable|take off|strip|strip out|erase|close|deactivate|rm) [the] {indicator} [(on|from) <that_chart>]
      - (take|get|pull|strip) [the] ({indicator}|<indicators>) off [[of] <that_chart>|the chart|my screen]
      - (turn|switch|toggle) [the] {indicator} off [(on|for) {instrument}]
      - (<remove>|strip|turn off|take off) (all|all the|all my|the|my) <studies> [(from|on|off) (<that_chart>|the chart)]
      - (clear|remove|reset|no|no more) <studies>
      - (no more|enough of the|stop (showing|plotting|drawing) [the]) {indicator} [on <that_chart>]
      - (i don't need|i don't want|i no longer need|i don't want to see) [the] {indicator} [on <that_chart>] [anymore]
      - (i'm done with|done with) the {indicator}[, (remove it|take it off)]
      - (on|from|for) <that_chart>[,] <remove> [the] ({indicator}|<indicators>|all <studies>)
      - "[the] {indicator}[,] (off|can go|has to go|remove it|is in the way, hide it)"
      - <want_to> <remove> (the {indicator}|all the <studies>) [from <that_chart>]
      - (clean|clear|wipe|strip) (everything|all the lines|the <studies>) (off|from) (<that_chart>|the chart|this chart)
      - (clean up|declutter|strip) (the chart|the {instrument} chart), (no <studies>|just the candles|price only)

  filter_news:
    slots: {instrument: [instrument], topic: text}
    templates:
      - <subject> <news> [only]
      - "[latest] <news> [<about>] <subject>"
      - <show> [the] [latest|recent|today's] <news> <about> <subject>
      - <show> [only|just] <subject> <news>
      - (only|just) [show|show me|give me] (<news> <about> <subject>|<subject> <news>)
      - (filter|narrow|limit|restrict|narrow down|trim) [the|my] <feed> (to|down to|to just|to only) <subject>
      - (filter [the] <feed> (by|for|on)|news filter[:]|set the news filter to|focus the <feed> on) <subject>
      - (any|is there any|are there any|got any) [new|recent|breaking] <news> <about> <subject> [today]
      - <whats> (the news|new|the latest news|in the news|being (said|written|reported)) (on|about) <subject>
      - what (are the (papers|headlines|media)|is the press) saying about <subject>
      - (find|search for|get me|look for|dig up|<want>|<want_to> (see|read)) <news> <about> <subject>
      - (catch me up on|keep my feed to|i only want to see|i only care about) <subject> <news>
      - "[<show>] ({instrument} <news> <about> {topic}|{topic} <news> (for|on|from) <one_or_more>)"
      - "[<show>] (<news> (on|about) {instrument}['s] {topic}|{instrument} {topic} <news>)"
      - (anything|what is there) in the (news|feed|headlines) (on|about) <subject>
    examples:  # a free-text slot takes its values from these
      - news about [the fed](topic)
      - headlines on [rate cuts](topic)
      - any stories about [tariffs](topic)
      - "[opec](topic) news"
      - filter the feed to [central banks](topic)
      - show me articles on [artificial intelligence](topic)
      - "[ipo](topic) headlines only"
      - what's the news on [the jobs report](topic)
      - only [crypto regulation](topic) stories
      - search the news for [stock splits](topic)
      - "[apple](instrument) news about [antitrust](topic)"
      - any [recall](topic) news for [ford](instrument)
      - narrow the news to [semiconductors](topic)
      - coverage of [the election](topic)
      - latest on [bond yields](topic) in the news
      - news mentioning [share buybacks](topic)
      - "[pfizer](instrument) [fda approval](topic) headlines"
      - i want to read about [supply chain problems](topic)
      - stories on [china](topic)
      - show [analyst upgrades](topic) news for [nike](instrument)
      - headlines about [the housing market](topic)
      - "[CPI](topic) news"
      - limit the feed to [electric vehicles](topic)
      - any news on [lawsuits](topic) involving [meta](instrument)
      - news re [ECB](topic)
      - articles about [recession fears](topic)
      - just [quarterly results](topic) in my feed
      - pull up news on [insider selling](topic)
      - "[bankruptcy](topic) stories"
      - what are the papers saying about [sanctions](topic)
      - news on [trade war](topic)
      - filter headlines by [guidance](topic)
      - show stories covering [renewable energy](topic)
      - "[unemployment](topic) coverage"
      - headlines around [gdp growth](topic)
      - any articles on [data breaches](topic)
      - news about [the debt ceiling](topic)
      - "[boeing](instrument) stories about [strikes](topic)"
      - give me [biotech](topic) headlines
      - news on [emerging markets](topic)

  clear_news_filter:
    templates:
      - (<remove>|reset|cancel|turn off|switch off|disable|lift|undo|take off) [the|my|all|that] (news|feed|headline) (filter|filters)
      - (<remove>|reset|lift) [the|all|any] (filter|filters|restrictions) [(on|from) (the|my) <feed>]
      - (reset|unfilter|restore|un-filter) [the|my] <feed> [to (default|normal|everything)]
      - (<show>|<want>) (all|all the|all of the) <news> [again]
      - (<show>|<want>|bring back|restore) the (full|whole|complete|unfiltered|entire|normal) <feed> [again]
      - "[go|switch|take me] back to (all [the] <news>|the (full|whole|regular|normal|general|default) <feed>)"
      - (stop|quit) (filtering|narrowing|limiting|restricting) [the|my] <feed>
      - (all|unfiltered|full) <news> [again|back]
      - (no|no more) (news (filter|filters|filtering)|(filter|filters) on the <feed>)
      - ((news|feed) (filter|filters) (off|reset|clear)|take the (filter|filters) off [the <feed>])
      - (i don't want|i don't need|i no longer want) (the news filter|the <feed> filtered) [anymore]
      - (<show>|<want_to> see) (everything in the <feed>|every (headline|story)|<news> (on|about|for) everything) [again]
      - (open|widen|put) the <feed> back (up|to everything|to normal)

  set_alert:
    slots: {instrument: instrument, direction: direction, price: amount}
    required: [price]
    ask: {price: "At what price?"}
    templates:
      - <notify> <when> {instrument} <crosses>
      - <notify> <when> (the price of {instrument}|{instrument} (stock|price)|it|the price) <crosses>
      - <when> {instrument} <crosses>[,] <notify>
      - (set|create|add|put|make|place|set up|<want>) [a|an] <alert> (on|for) {instrument} [(at|@|{direction}) <level>]
      - (set|create|add|set up|<want>) [a|an] <alert> [for] <when> {instrument} <crosses>
      - (set|create|add|new) [a|an] {instrument} <alert> (at|for|{direction}) <level>
      - "[set|new] <alert> (at|{direction}) <level> [(on|for) {instrument}]"
      - (<alert>[:]|notify|ping) {instrument} [{direction}|at|@] {price}
      - "{instrument} (<alert> [{direction}|at] {price}|[{direction}] {price} <alert>)"
      - "{instrument} {direction} {price}[,] <notify>"
      - <notify> (at <level> (on|for) {instrument}|(on|about) {instrument} (at|{direction}) <level>)
      - (watch|keep an eye on|monitor|track) {instrument} and <notify> <when> it <crosses>
      - (watch|monitor) {instrument} for a (move|break|cross) {direction} <level>
      - (i want to|i need to|i'd like to) (know|be told|be notified|be alerted|hear) <when> {instrument} <crosses>
      - (set|create|add|new|set up) [a] (price alert|alert)
      - (<want> (a ping|a nudge|a warning|a text)|buzz|nudge me|yell|beep|call me|keep me posted) <when> {instrument} <crosses>
      - <notify> <when> {instrument} (ever|finally) <crosses>
    examples:
      - alert me when [tesla](instrument) goes [above](direction) [320](price)
      - ping me if [tesla](instrument) dips [below](direction) [210](price)
      - lmk when [eth](instrument) climbs [above](direction) [4k](price)
      - alert me if [spy](instrument) sinks [under](direction) [500](price)
      - tell me if [gold](instrument) rallies [over](direction) [2,700](price)
      - if [cable](instrument) slips [beneath](direction) [1.25](price) let me know
      - shout if [nvda](instrument) pops [above](direction) [150](price)
      - warn me should [oil](instrument) fall [below](direction) [65](price)
      - alert [btc](instrument)[>](direction)[70000](price)
      - don't let me miss [amd](instrument) going [under](direction) [120](price)

  set_move_alert:
    slots: {instrument: instrument, move: move, distance: amount, percent: percent}
    required: [move]
    ask: {move: "Up or down?"}
    confirm: "Alert when {instrument} is {move} {percent}"
    templates:
      - <notify> <when> ({instrument}|{instrument}|it) {move} [by] ({distance} (dollars|bucks|points)|${distance}|{percent})
      - <notify> <when> {instrument} {move} by {distance}
    examples:
      - alert me when [tesla](instrument) [drops](move) [2%](percent)

  show_alerts:
    templates:
      - <show> [all] (my|the) [active] <alerts>
      - "[my|active] <alerts>"
      - ((what|which) <alerts> (do i have|are set|have i set)|do i have any <alerts> [set])
    examples:
      - list the alerts i have set

  change_alert:
    slots: {instrument: instrument, old_price: amount, direction: direction, price: amount}
    required: [price]
    ask: {price: "To what price?"}
    templates:
      - <change> (my|the) <that_alert> to [{direction}] <level>
      - make (my|the) <that_alert> <level> [instead]
      - <change> (my|the) <that_alert> (from|at) {old_price} to <level>
    examples:
      - change my [tesla](instrument) alert to [350](price)

  cancel_alert:
    slots: {instrument: instrument, direction: direction, price: amount, scope: scope}
    templates:
      - (remove|delete|cancel|clear|turn off|<remove>) (my|the|that) <that_alert>
      - (remove|delete|cancel) (my|the) <that_alert> (at|{direction}) <level>
      - (remove|delete|cancel|clear|turn off) [{scope}] [my] ([{instrument}] <alerts>|<alerts> (on|for) {instrument})
    examples:
      - remove the [tesla](instrument) alert

  help:
    templates:
      - (help|commands|show help|(show|list) [the|all] commands)
      - (what can i (type|say|do here)|what can you do|what commands (are there|can i use))
    examples:
      - help

# Trading talk that must do nothing.
out_of_scope:
  # Negations
  - don't sell my nvidia
  - do not buy 50 amd at 140
  - dont short the nasdaq
  - never sell my bitcoin
  - don't cancel order 4471
  - please don't cancel my orders
  - do not flatten anything
  - don't close my gold position yet
  - no need to close the chart
  - don't remove the macd
  - don't add rsi
  - don't change the timeframe
  - no need for an alert on apple
  - don't delete my alerts
  - don't move my stop
  - don't clear the news filter
  - hold off on buying 20 msft
  - i'm not selling tesla at 200
  - i don't want to buy any more intel
  - let's not go long eurusd
  - leave my orders alone
  - keep my amazon position open
  - wait, don't place that order
  - i never said sell 100 meta
  # Requests for advice
  - should i buy 10 nvda at 120
  - should i close my oil trade
  - should i cancel order 310
  - should i add macd or rsi
  - is it a good time to short the dow
  - is amazon a buy here
  - is tesla overvalued
  - is it too late to get into bitcoin
  - would you sell apple before earnings
  - what should i buy today
  - what do you think of palantir
  - thoughts on going long silver?
  - buy or sell gold?
  - which is better, visa or mastercard
  - where should i put my stop on cable
  - how many shares of costco should i get
  - what's the best timeframe for scalping
  - which indicator works best for crypto
  - do you think i should take profit on netflix
  - worth holding boeing?
  - recommend some dividend stocks
  - give me a hot tip
  - not sure whether to dump my disney
  # Reports
  - i sold 30 tesla at 250 last week
  - i bought bitcoin at 20k
  - bought 100 ford this morning
  - just sold all my nike
  - i shorted the dax on monday
  - i closed my eurusd position yesterday
  - i already cancelled that order
  - order 8812 filled an hour ago
  - i got stopped out of gold at 2380
  - i set an alert on nvidia last night
  - i added the ema earlier
  - i was looking at the apple chart before lunch
  - my brother bought 200 shares of pfizer
  - my broker told me to sell intel
  - a guy on the forum says buy solana
  - the fund dumped its stake in paypal
  - analysts downgraded starbucks
  - microsoft fell 3% yesterday
  - oil went above 90 last year
  - i lost 2000 on options
  - we made a killing on amd
  - i read the news about boeing
  # Opinions and musings
  - i might buy some google next month
  - thinking about selling my exxon
  - maybe i'll short tesla one day
  - i wish i had bought nvidia at 15
  - i should have sold at the top
  - if i had 10k i'd buy ethereum
  - what if i sold 50 apple
  - imagine buying 1000 btc in 2012
  - tempted to close everything and go fishing
  - i usually buy on dips
  - i always trade the 5 minute chart
  - i love costco
  - tesla is a bubble
  - gold looks strong today
  - rsi is useless in a trend
  - that's an ugly chart
  - the market is crazy today
  - everyone is buying chip stocks
  - buy low sell high
  - the trend is your friend
  - to the moon
  # Forecasts
  - will apple hit 300 this year
  - will the fed cut rates
  - is bitcoin going to crash
  - is oil going above 100
  - where will the s&p be in december
  - what will tesla be worth in 2035
  - how high can nvidia go
  - predict the price of gold
  - when will the market recover
  - do you think eurusd drops below 1.05
  - i bet amazon beats earnings
  - silver is going to 50
  # Explanations
  - what is a stop loss
  - what's a limit order
  - what does going short mean
  - what does it mean to flatten a position
  - how does macd work
  - explain bollinger bands
  - how is vwap calculated
  - what's the difference between sma and ema
  - how do i read a candlestick chart
  - how do i place an order
  - how do price alerts work
  - how do dividends work
  - what happens if i cancel an order
  - why did netflix drop
  - why was my order rejected
  - what is a pip
  - what does oracle do
  - who is the ceo of disney
  - when was microsoft founded
  # Things that this desk cannot do
  - deposit 1000 into my account
  - transfer 250 to my savings
  - wire my cash to the bank
  - close my account
  - cancel my subscription
  - cancel my withdrawal
  - increase my leverage to 20
  - enable margin trading
  - switch to my demo account
  - what are your commissions
  - download my tax statement
  - export my trade history to excel
  - add nvidia to my watchlist
  - remove apple from my watchlist
  - show the options chain for spy
  - backtest a moving average crossover
  - rebalance my portfolio
  - draw a trendline
  - erase my trendlines
  - hide the news
  - mute the headlines
  - no more news today
  - delete the news panel
  - turn the headlines off
  - get rid of the news ticker
  - stop showing me news
  - make the candles blue
  - change the rsi colour to red
  - set the macd line thicker
  - change the theme to dark
  - take a screenshot of the chart
  - what time does the market open
  - is the exchange closed on friday
  # The same words, in other senses
  - buy milk and eggs
  - buy me a coffee
  - sell my old sofa
  - order a pizza
  - cancel my dentist appointment
  - where is my amazon parcel
  - get me an uber to the airport
  - what's good on netflix
  - how much is a haircut
  - how do i polish a silver spoon
  - close the door
  - turn up the volume
  - wake me up at 7
