"""The commands, each with an example that the model itself gives."""

from sayso.desk.commands import Commands

_TOPICS = {
    "Trade": "buy sell buy_stop sell_stop cover",
    "Positions": "show_positions set_exits reduce_position close_position",
    "Orders": "show_orders change_order cancel_order cancel_exit",
    "Charts": "open_chart set_timeframe close_chart",
    "Indicators": "add_indicator change_indicator remove_indicator",
    "Alerts": "set_alert set_move_alert show_alerts change_alert cancel_alert",
    "Quotes and news": "get_quote filter_news clear_news_filter",
}


def register(commands: Commands) -> None:
    model = commands.model

    @commands.runs("help", optional=True)
    def help() -> str:
        lines = []
        for topic, intents in _TOPICS.items():
            known = [intent for intent in intents.split() if intent in model.schema.intents]
            examples = [example for intent in known for example in model.examples(intent)[:1]]
            lines.append(f"{topic}: {' · '.join(examples)}")
        return "\n".join(lines)
