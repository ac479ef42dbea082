"""What the dialects' optimizers share: update rules, schedules and minimisers."""
