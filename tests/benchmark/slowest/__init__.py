"""The table of slowest interactions: how long each holds the event loop that all servers share.

`scenes` and `offered` make the fights, and `stage` copies one for each trial. `inputs` says what is
typed, `steps` sends it, and `walk` goes through all that is registered. `stopwatch` times the loop,
and `report` judges the times.
"""
