"""The trading example as a web page: a simulated market, driven through Sayso's public API."""
