# The intents and slots of the first release's trading example.
types:
  instrument: {values: [TSLA]}
  indicator: {values: [EMA]}
  direction: {values: [above, below]}
intents:
  buy:
    slots: &order
      {quantity: number, instrument: instrument, price: number, stop_loss: number, take_profit: number}
    templates: ["buy {quantity} {instrument} [at {price}]"]
  sell: {slots: *order, templates: [sell]}
  cancel_order: {slots: {order_id: number, instrument: instrument}, templates: ["cancel {instrument}"]}
  close_position: {slots: {instrument: instrument}, templates: [flatten]}
  show_positions: {templates: [positions]}
  show_orders: {templates: [orders]}
  get_quote: {slots: {instrument: [instrument]}, templates: [quote]}
  open_chart: {slots: {instrument: [instrument], timeframe: duration}, templates: [chart]}
  close_chart: {slots: {instrument: instrument}, templates: [close chart]}
  set_timeframe: {slots: {timeframe: duration, instrument: instrument}, templates: [timeframe]}
  add_indicator:
    slots: {indicator: [indicator], period: number, instrument: instrument}
    templates: ["add {indicator}"]
  remove_indicator: {slots: {indicator: [indicator], instrument: instrument}, templates: [remove]}
  filter_news: {slots: {instrument: [instrument], topic: text}, templates: [news]}
  clear_news_filter: {templates: [all news]}
  set_alert:
    slots: {instrument: instrument, direction: direction, price: number}
    templates: [alert]
