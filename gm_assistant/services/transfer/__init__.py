"""Into and out of a campaign: rosters, logs, scenarios and the demos."""
