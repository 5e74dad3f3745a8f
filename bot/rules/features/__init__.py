"""What every campaign has, whichever game it plays. Each package uses only those after it.

safety     blocks, reports, a pause that names nobody, and the server's moderators
gm         the GM's hand: overruling, a campaign's life, stories and the debrief
missions   scenes, their branches and endings, for a GM or narrated by the bot
waiting    what play waits for, who is told, the desk and `/play`
casebook   what one agent knows, and their notes
maps       what people do on a map, and what each sees of it
fights     the tracker, effects and encounters
grid       a map's squares, terrain, sight and routes
handouts   papers and things, and the GM's announcements
people     joining, leaving, and who plays whom
mail       writing and speaking to each other
"""
