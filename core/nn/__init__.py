"""What the dialects' layers share: functions, initialisers, update rules and schedules."""
