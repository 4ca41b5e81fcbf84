"""The engines that Sayso is compared with: installing, training and running them."""
