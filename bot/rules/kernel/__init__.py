"""What a rule needs: a `Game` to change, and the means to speak, wait, roll and read.

entities, state, campaign   what is stored, and one action's changes to it
game, errors, ruleset       who acts and what they cause; refusing; what a game declares
moves, arguments, events    what someone may do, declared once; what one topic tells another
notices, text, authors      what is shown, how it is worded, and whose words it holds
calls, prompts, approvals, timers   what happens later, and waiting for people
chance                      dice
reading, dates, names       what people type and upload
"""
