/**
 * The few shapes that the page adds, and then those that it sends and receives.
 *
 * @typedef {{code: string, details?: Record<string, any>, cause?: Reason}} Reason
 *
 * @typedef {{view: View, games: Game[], settings: object}} LastSeen what the page last showed
 *
 * @typedef {Omit<Act, "revision">} Action
 * @typedef {Action | {action: "open" | "show-again", move?: undefined}} Cause of a new view
 *
 * @typedef {{kind: "pile" | "cell" | "home", index: number}} Place
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {{x: number, y: number, turn: number, mirrored?: boolean}} Spot a card's centre, its
 *   angle in degrees, and whether it is covered from the left, and so has its index on the right
 * @typedef {Place & {box: Box, lane?: Box, rest: Spot, spots: Spot[]}} Seat a place, laid out;
 *   a column or a row takes drops along its whole `lane`
 * @typedef {{cardWidth: number, columns: boolean, seats: Seat[]}} Layout its seats are in reading order
 */
export {};

// All that follows is written by `python -m tests.keeping.page_types`, from `keeping`.

/**
 * @typedef {object} Act
 * @property {number} revision
 * @property {"move" | "undo" | "redo" | "rewind" | "run-home" | "send-home" | "correct-redeal" | "finish" | "continue" | "close" | "reveal" | "save" | "time"} action
 * @property {string | null} [move]
 * @property {string | null} [layout]
 * @property {number | null} [cursor]
 * @property {string | null} [name]
 * @property {number} [elapsed_ms] Since the last act
 *
 * @typedef {object} AdviceQuestion
 * @property {number} revision
 * @property {boolean} [patient] Search for longer
 * @property {boolean} [whole_line] Explain every move of the line
 *
 * @typedef {object} AdviceView
 * @property {HintView[]} hints
 * @property {ReasonView} outlook
 * @property {"winnable" | "blocked" | "unknown"} verdict
 * @property {boolean} lost
 *
 * @typedef {object} AidsView
 * @property {string[][]} knots
 * @property {string[]} wanted
 * @property {string[]} free_builds
 * @property {ReasonView | null} notice That no further card can go home
 * @property {number} revision
 *
 * @typedef {object} AssessmentView
 * @property {DealCount[]} deals
 * @property {number} traps The different mistakes that were on offer
 * @property {("knot" | "clash" | "pin" | "early-redeal" | "shuffle-count" | "early-home" | "wrong-merci" | "late-merci" | "cell" | "space" | "lost-pile" | "taken-host" | "full-fan" | "cut" | "other")[]} mistakes Those that were made
 * @property {number | null} accuracy The share of the traps that were avoided, if any was set
 * @property {ReasonView} says
 *
 * @typedef {object} BestLineAnswer
 * @property {HintView} hint
 * @property {LineView} line
 *
 * @typedef {object} BetterView
 * @property {string | null} move As good as the best; null if the advice is only to wait
 * @property {ReasonView} why
 * @property {string[]} home What goes home by itself after the move, in order
 * @property {string[]} carried The cards that lie on the moved one and go with it
 *
 * @typedef {object} BoardText
 * @property {string} game
 * @property {string} board
 * @property {"across" | "down" | null} [reading]
 *
 * @typedef {object} BoardView
 * @property {string[][]} piles
 * @property {string[]} cells
 * @property {number | null} redeals Null unless the text states it
 * @property {boolean | null} merci Null unless the text states it
 * @property {"across" | "down" | null} reading Null where the text can be read in only one way
 *
 * @typedef {object} Carry
 * @property {string} code
 * @property {boolean} [leave] Go on although this browser has games of its own
 *
 * @typedef {object} CarryCodeView
 * @property {string} code
 *
 * @typedef {object} CatchingUpView
 * @property {number} unassessed
 *
 * @typedef {object} DailyView
 * @property {string | null} first The first and last dates that have a deal
 * @property {string | null} last
 * @property {DayView[]} days
 * @property {number} streak Days played in a row
 * @property {number} longest_streak
 *
 * @typedef {object} DayView
 * @property {string} date
 * @property {string} table
 * @property {"open" | "won" | "lost"} result
 * @property {boolean} assisted
 * @property {number | null} score
 * @property {number | null} moves
 *
 * @typedef {object} DealCount
 * @property {number} home At its end
 * @property {number | null} most_home That any play from its start allowed; null without odds
 * @property {number | null} best_home Where best play stops, which may be lower before a shuffle
 *
 * @typedef {object} ErrorView
 * @property {string} code
 * @property {Record<string, any>} details
 * @property {string} message The reason in English
 * @property {ReasonView} [cause] The reason that `details.cause` gives in English
 *
 * @typedef {object} Failure
 * @property {ErrorView} error
 * @property {View} [table] With a stale revision: the table as it is now
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} named The id without its house rules
 * @property {string} family
 * @property {"fans" | "columns" | "wings"} shape
 * @property {number} piles
 * @property {string} builds_on
 * @property {boolean} either_way
 * @property {number | null} pile_limit
 * @property {"none" | "kings" | "any"} spaces What an empty pile takes
 * @property {boolean} refills An empty pile takes any card
 * @property {boolean} has_runs
 * @property {number} cells
 * @property {number} cells_dealt
 * @property {number} aces_home
 * @property {boolean} lone_last
 * @property {boolean} kings_sink
 * @property {boolean} forced_home
 * @property {number} shuffles
 * @property {boolean} merci
 * @property {number} ordered_redeal
 * @property {boolean} gathers_from_top
 * @property {number} top_score
 * @property {boolean} has_odds The exact solver applies
 * @property {Record<string, string>} rules The value of each house rule, changed or not
 * @property {Record<string, string[]>} allowed_rules
 * @property {number | null} best_play_rate
 * @property {number | null} careful_play_rate
 *
 * @typedef {object} GamesPlayedView
 * @property {string[]} games
 *
 * @typedef {object} HallEntry
 * @property {string | null} name
 * @property {number} score
 * @property {number} moves
 * @property {boolean} won
 * @property {number} elapsed_ms
 * @property {string} closed_at When it ended: ISO 8601, in UTC
 * @property {string | null} number
 * @property {string | null} date
 * @property {"easy" | "medium" | "hard" | null} grade
 * @property {number} place
 * @property {number} entry What `lucie hall remove` takes
 * @property {string | null} table Only in the player's own entries
 *
 * @typedef {object} HallView
 * @property {string} game
 * @property {"ranked" | "practice" | "assisted" | "daily" | "winnable" | "first_tries"} list
 * @property {HallEntry[]} entries
 *
 * @typedef {object} HealthView
 * @property {"ok"} status
 *
 * @typedef {object} HintView
 * @property {string | null} move
 * @property {ReasonView} why
 * @property {string[]} home What goes home by itself after the move, in order
 * @property {string[]} carried The cards that lie on the moved one and go with it
 * @property {ReasonView} nudge What to look for, without the move
 * @property {TrapView | null} trap The tempting build that `why` warns of
 *
 * @typedef {object} HistoryView
 * @property {PastGame[]} games
 * @property {string | null} before Asks for the next page; null on the last
 * @property {RunningGame[]} running On the first page only
 *
 * @typedef {object} ImportView
 * @property {number} added The file's games that were taken; the next three count among them
 * @property {number} updated In place of one that was here and had not got as far
 * @property {number} kept_both Beside one that was here and had gone another way
 * @property {number} practice Could rank before, and are practice now
 * @property {number} present Were here already
 * @property {number} unreadable Were already damaged when the file was made
 *
 * @typedef {object} JudgementView
 * @property {string} move
 * @property {"keeps" | "loses" | "already-lost" | "unknown"} outcome
 * @property {ReasonView} says Of a mistake, its loss
 * @property {MistakeView | null} mistake
 * @property {boolean} still_tempts The `tempting` move would still be a mistake after this one
 *
 * @typedef {object} LedgerEntryView
 * @property {"average" | "start" | "deal" | "redeal" | "moves" | "end"} kind
 * @property {number} points
 * @property {number | null} redeal Which one, from 1
 *
 * @typedef {object} LessonNews
 * @property {string} done A lesson that has been finished
 *
 * @typedef {object} Lessons
 * @property {string[]} done
 *
 * @typedef {object} LineStepView
 * @property {string} move
 * @property {string[]} home What then goes home by itself, in order
 * @property {Position} position After both
 *
 * @typedef {object} LineView
 * @property {LineStepView[]} steps
 * @property {ReasonView} end What the line has come to
 *
 * @typedef {object} LinkView
 * @property {string} card
 * @property {string} needs Its host, or a lower card of its suit
 * @property {string} blocker Of the knot: the needed card itself, or one that lies on it
 * @property {ReasonView} why
 *
 * @typedef {object} MistakeView
 * @property {string} move
 * @property {"knot" | "clash" | "pin" | "early-redeal" | "shuffle-count" | "early-home" | "wrong-merci" | "late-merci" | "cell" | "space" | "lost-pile" | "taken-host" | "full-fan" | "cut" | "other"} kind
 * @property {ReasonView[]} why One or two sentences
 * @property {ReasonView} loss What it lost, in cards and odds
 * @property {number} cost The odds given up; 1 for a certain win, in a game without odds
 * @property {number | null} cards Fewer that can go home in this deal; null without odds
 * @property {LinkView[]} chain Of the knot in `why`, on the table after the move
 * @property {BetterView} better
 * @property {LineView} played_line It begins with the move, unless that is a shuffle
 * @property {LineView} better_line
 *
 * @typedef {object} OpenedView
 * @property {Position} position
 * @property {Step} step
 * @property {string[]} moves
 * @property {Record<string, ReasonView>} stuck
 * @property {string} id
 * @property {number} revision
 * @property {string} game
 * @property {"fresh" | "chosen" | "restart" | "retry" | "typed" | "imported" | "daily" | "winnable"} how
 * @property {"ranked" | "practice" | "assisted" | "daily" | "winnable"} list
 * @property {boolean} assisted
 * @property {string | null} number
 * @property {number} piles_dealt By the last shuffle
 * @property {string | null} last_move
 * @property {boolean} straight_run
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_save
 * @property {boolean} can_reveal It has a number, which is still secret
 * @property {boolean} counts Ending here feeds Best and the statistics, or has done
 * @property {boolean} leaving_loses It runs, and a new game in its place would count it as lost
 * @property {boolean} pasted It is a pasted record, not the player's own game
 * @property {number} cursor
 * @property {number} move_count
 * @property {"playing" | "won" | "lost"} status
 * @property {boolean} ended
 * @property {boolean} closed
 * @property {string | null} saved_name
 * @property {number | null} place In its own list
 * @property {number | null} first_try_place Among all first tries, if it is one
 * @property {PointsView} points
 * @property {number} score
 * @property {number | null} best In its own list
 * @property {number | null} first_try_best In the lists `ranked`, `daily` and `winnable` together
 * @property {number} elapsed_ms
 * @property {boolean} needs_layout
 * @property {string[][] | null} last_layout Of the last redeal that was entered
 * @property {string | null} date
 * @property {"easy" | "medium" | "hard" | null} grade
 * @property {string | null} kept A running table of this game that was set aside
 * @property {string | null} replaced The table that this one replaced, while it can be resumed
 * @property {AssessmentView | null} assessment Of a closed game with odds, once it is known
 * @property {"across" | "down"} [reading] Of a board that can be read in two ways
 *
 * @typedef {object} Opening
 * @property {"resume" | "fresh" | "chosen" | "restart" | "retry" | "typed" | "imported" | "daily" | "winnable"} how
 * @property {string | null} [game]
 * @property {string | null} [number]
 * @property {string | null} [source] To restart, retry or resume, or that a new game replaces
 * @property {number | null} [cursor]
 * @property {string | null} [board]
 * @property {number | null} [redeals]
 * @property {boolean | null} [merci]
 * @property {"across" | "down" | null} [reading] Whether the board's piles run across or down
 * @property {string | null} [record]
 * @property {string | null} [date]
 * @property {"easy" | "medium" | "hard" | null} [grade]
 * @property {string | null} [token] Sent again, it opens nothing more
 * @property {boolean} [undoable] What it replaces can be resumed until a move is made
 *
 * @typedef {object} PastGame
 * @property {string | null} name
 * @property {number} score
 * @property {number} moves
 * @property {boolean} won
 * @property {number} elapsed_ms
 * @property {string} closed_at When it ended: ISO 8601, in UTC
 * @property {string | null} number
 * @property {string | null} date
 * @property {"easy" | "medium" | "hard" | null} grade
 * @property {string} id
 * @property {string} game
 * @property {"fresh" | "chosen" | "restart" | "retry" | "typed" | "imported" | "daily" | "winnable"} how
 * @property {"ranked" | "practice" | "assisted" | "daily" | "winnable"} list
 * @property {boolean} pasted
 * @property {boolean} can_remove
 * @property {boolean} counted
 * @property {boolean} imported
 * @property {boolean} closed If not, Undo can still take the result back
 * @property {boolean} can_save
 *
 * @typedef {object} PlayedView
 * @property {string} game
 * @property {number} first_cursor The table's cursor at the first of the positions
 * @property {boolean} auto_home Cards were sent home for the player
 * @property {boolean} winnable It was dealt as one that the coach wins
 * @property {Position[]} positions
 * @property {string[]} moves
 * @property {number[]} numbers Of each move, counted as `move_count` counts
 *
 * @typedef {object} PlayerView
 * @property {boolean} public
 * @property {number} games
 * @property {number} name_limit
 * @property {number} import_limit
 * @property {number} storage_used In bytes, like the two limits
 * @property {number | null} storage_limit
 *
 * @typedef {object} PointsView
 * @property {number} cards
 * @property {number} redeals
 * @property {number} merci
 *
 * @typedef {object} Position
 * @property {string[][]} piles
 * @property {(string | null)[]} cells
 * @property {number[]} foundations
 * @property {number} redeals
 * @property {boolean} merci
 *
 * @typedef {object} ProgressView
 * @property {number[]} accuracy Of each that had a trap, oldest first
 * @property {Record<string, number>} mistakes How many of each kind, the commonest first
 *
 * @typedef {object} PuzzleNews
 * @property {string} link
 * @property {string[]} [moves] All that stand
 * @property {"clean" | "nudged" | "missed"} [mark]
 * @property {boolean} [solved]
 *
 * @typedef {object} PuzzleOpening
 * @property {"next" | "mistake" | "link"} how
 * @property {string | null} [game]
 * @property {"pins" | "lower-card" | "knots" | "merci" | null} [theme]
 * @property {number | null} [level] It becomes the player's level
 * @property {string | null} [link] What follows `#puzzle/`
 *
 * @typedef {object} PuzzleView
 * @property {string} link
 * @property {string} game
 * @property {Position} position At its start
 * @property {boolean} auto_home
 * @property {ReasonView} task
 * @property {number | null} goal The count at home to reach; null with a `mistake`
 * @property {number | null} level
 * @property {"pins" | "lower-card" | "knots" | "merci" | null} theme
 * @property {string | null} mistake The move that is to be bettered
 * @property {boolean} own It was made for this player or by their mistake, and not sent to them
 * @property {string[]} moves Those made so far
 * @property {"clean" | "nudged" | "missed"} mark
 * @property {boolean} solved Before, so that this go counts for nothing
 * @property {PuzzlesView} standing
 *
 * @typedef {object} PuzzlesView
 * @property {number} level
 * @property {number} top_level
 * @property {number | null} to_next_level First tries that are still needed; null at the top
 * @property {number} solved
 * @property {number} first_tries
 * @property {number} mistakes Of the player's own games, that are still to be mended
 * @property {string | null} unfinished The link of the latest puzzle, if it is begun
 *
 * @typedef {object} ReasonView
 * @property {string} code
 * @property {Record<string, any>} details
 *
 * @typedef {object} RecordView
 * @property {string} text
 * @property {string | null} number
 *
 * @typedef {object} RemovedView
 * @property {string} removed
 *
 * @typedef {object} ReviewQuestion
 * @property {string} [findings] From the last answer, to go on with an incomplete review
 *
 * @typedef {object} ReviewView
 * @property {(number | null)[]} odds
 * @property {ShuffleView[]} shuffles
 * @property {number[] | null} most_home From each position, before the next shuffle
 * @property {DealCount[]} deals
 * @property {ReviewedMistake[]} mistakes In the order of play
 * @property {number | null} traps As in an assessment; null without odds
 * @property {number | null} choices
 * @property {LedgerEntryView[]} ledger In points; all but the last add up to it
 * @property {ReasonView | null} conclusion Null until the review is complete
 * @property {number} progress
 * @property {string} findings
 * @property {AssessmentView | null} assessment
 * @property {PlayedView | null} played Only when no findings were sent
 *
 * @typedef {object} ReviewedMistake
 * @property {string} move
 * @property {"knot" | "clash" | "pin" | "early-redeal" | "shuffle-count" | "early-home" | "wrong-merci" | "late-merci" | "cell" | "space" | "lost-pile" | "taken-host" | "full-fan" | "cut" | "other"} kind
 * @property {ReasonView[]} why One or two sentences
 * @property {ReasonView} loss What it lost, in cards and odds
 * @property {number} cost The odds given up; 1 for a certain win, in a game without odds
 * @property {number | null} cards Fewer that can go home in this deal; null without odds
 * @property {LinkView[]} chain Of the knot in `why`, on the table after the move
 * @property {BetterView} better
 * @property {LineView} played_line It begins with the move, unless that is a shuffle
 * @property {LineView} better_line
 * @property {number} at The position in which it was made
 *
 * @typedef {object} RunningGame
 * @property {string} id
 * @property {string} game
 * @property {"fresh" | "chosen" | "restart" | "retry" | "typed" | "imported" | "daily" | "winnable"} how
 * @property {"ranked" | "practice" | "assisted" | "daily" | "winnable"} list
 * @property {boolean} pasted
 * @property {boolean} can_remove
 * @property {string | null} date
 * @property {number} elapsed_ms
 * @property {string} touched_at ISO 8601, in UTC
 *
 * @typedef {object} SceneView
 * @property {Position} position
 * @property {Step} step
 * @property {string[]} moves
 * @property {Record<string, ReasonView>} stuck
 *
 * @typedef {object} SentPosition
 * @property {string[][]} piles
 * @property {(string | null)[]} cells
 * @property {number[]} [foundations] Ignored: the other cards are home
 * @property {number} redeals
 * @property {boolean} merci
 *
 * @typedef {object} SettingsChange
 * @property {string} [name]
 * @property {Record<string, any>} [page]
 * @property {Record<string, Partial<Record<"one_tap" | "auto_home", boolean>>>} [games]
 *
 * @typedef {object} SettingsView
 * @property {string} name
 * @property {Record<string, any>} page
 * @property {Record<string, Switches>} games
 *
 * @typedef {object} ShuffleView
 * @property {number} at
 * @property {number} expected
 * @property {number} luck
 *
 * @typedef {object} StatisticsView
 * @property {string} game
 * @property {number | null} best_play_rate
 * @property {Record<string, TallyView>} lists Of every list
 * @property {TallyView} all Every list together
 * @property {TallyView} first_tries The lists `ranked`, `daily` and `winnable` together
 * @property {Record<string, ProgressView>} progress Of each of these; `all` is without `assisted`
 * @property {number} unassessed How many of the last 50 games `progress` still lacks
 *
 * @typedef {object} Step
 * @property {Position} position
 * @property {string[]} home
 *
 * @typedef {object} Switches
 * @property {boolean} one_tap
 * @property {boolean} auto_home
 *
 * @typedef {object} TallyView
 * @property {number} played
 * @property {number} won
 * @property {number | null} rate
 * @property {number} streak
 * @property {number} longest_streak
 * @property {number | null} best
 * @property {number | null} mean_score
 * @property {number} elapsed_ms
 * @property {number | null} fastest_win_ms
 * @property {Record<string, number>} scores How many games ended on each score
 * @property {number[]} recent The last 50 scores, oldest first
 *
 * @typedef {object} TrapView
 * @property {string} move
 * @property {LinkView[]} chain Of the knot that the move would tie
 *
 * @typedef {object} Trial
 * @property {string} game
 * @property {SentPosition} position
 * @property {string | null} [move]
 * @property {boolean} [auto_home]
 * @property {string | null} [tempting] The mistake that is to be avoided
 *
 * @typedef {object} View
 * @property {Position} position
 * @property {Step} step
 * @property {string[]} moves
 * @property {Record<string, ReasonView>} stuck
 * @property {string} id
 * @property {number} revision
 * @property {string} game
 * @property {"fresh" | "chosen" | "restart" | "retry" | "typed" | "imported" | "daily" | "winnable"} how
 * @property {"ranked" | "practice" | "assisted" | "daily" | "winnable"} list
 * @property {boolean} assisted
 * @property {string | null} number
 * @property {number} piles_dealt By the last shuffle
 * @property {string | null} last_move
 * @property {boolean} straight_run
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_save
 * @property {boolean} can_reveal It has a number, which is still secret
 * @property {boolean} counts Ending here feeds Best and the statistics, or has done
 * @property {boolean} leaving_loses It runs, and a new game in its place would count it as lost
 * @property {boolean} pasted It is a pasted record, not the player's own game
 * @property {number} cursor
 * @property {number} move_count
 * @property {"playing" | "won" | "lost"} status
 * @property {boolean} ended
 * @property {boolean} closed
 * @property {string | null} saved_name
 * @property {number | null} place In its own list
 * @property {number | null} first_try_place Among all first tries, if it is one
 * @property {PointsView} points
 * @property {number} score
 * @property {number | null} best In its own list
 * @property {number | null} first_try_best In the lists `ranked`, `daily` and `winnable` together
 * @property {number} elapsed_ms
 * @property {boolean} needs_layout
 * @property {string[][] | null} last_layout Of the last redeal that was entered
 * @property {string | null} date
 * @property {"easy" | "medium" | "hard" | null} grade
 * @property {string | null} kept A running table of this game that was set aside
 * @property {string | null} replaced The table that this one replaced, while it can be resumed
 * @property {AssessmentView | null} assessment Of a closed game with odds, once it is known
 *
 * @typedef {object} WayBackQuestion
 * @property {number} revision
 *
 * @typedef {object} WayBackView
 * @property {number | null} cursor Of a winnable position within Undo's reach
 * @property {boolean} certain No later position within that reach can be won
 *
 * @typedef {object} WhatIfQuestion
 * @property {number} revision
 * @property {string | null} [card] Whose moves are to be judged; null for the redeal
 *
 * @typedef {object} WhatIfView
 * @property {JudgementView[]} judgements Of each legal move of the card
 * @property {ReasonView | null} stuck Why it has none
 * @property {LinkView[]} chain Of the knot that keeps it from ever having one
 *
 * @typedef {{
 *   "POST /tables/{id}/actions": {body: Act, view: View},
 *   "POST /tables": {body: Opening, view: OpenedView},
 *   "GET /tables/{id}": {body: undefined, view: View},
 *   "DELETE /tables/{id}": {body: undefined, view: RemovedView},
 *   "GET /tables/{id}/record": {body: undefined, view: RecordView},
 *   "POST /boards": {body: BoardText, view: BoardView},
 *   "POST /tables/{id}/advice": {body: AdviceQuestion, view: AdviceView},
 *   "POST /tables/{id}/way-back": {body: WayBackQuestion, view: WayBackView},
 *   "POST /tables/{id}/what-if": {body: WhatIfQuestion, view: WhatIfView},
 *   "GET /tables/{id}/aids": {body: undefined, view: AidsView},
 *   "POST /tables/{id}/review": {body: ReviewQuestion, view: ReviewView},
 *   "POST /tables/{id}/assessment": {body: undefined, view: AssessmentView},
 *   "POST /statistics/{game}/catch-up": {body: undefined, view: CatchingUpView},
 *   "POST /trials/play": {body: Trial, view: SceneView},
 *   "POST /trials/judgement": {body: Trial, view: JudgementView},
 *   "POST /trials/best-line": {body: Trial, view: BestLineAnswer},
 *   "GET /lessons": {body: undefined, view: Lessons},
 *   "POST /lessons": {body: LessonNews, view: Lessons},
 *   "GET /puzzles": {body: undefined, view: PuzzlesView},
 *   "POST /puzzles": {body: PuzzleOpening, view: PuzzleView},
 *   "POST /puzzles/progress": {body: PuzzleNews, view: PuzzlesView},
 *   "GET /games": {body: undefined, view: Game[]},
 *   "GET /games/{game}": {body: undefined, view: Game},
 *   "GET /hall/{game}": {body: undefined, view: HallView},
 *   "GET /statistics/{game}": {body: undefined, view: StatisticsView},
 *   "GET /history": {body: undefined, view: HistoryView},
 *   "GET /played": {body: undefined, view: GamesPlayedView},
 *   "GET /daily/{game}": {body: undefined, view: DailyView},
 *   "GET /settings": {body: undefined, view: SettingsView},
 *   "PATCH /settings": {body: SettingsChange, view: SettingsView},
 *   "GET /export": {body: undefined, view: Blob},
 *   "POST /import": {body: Blob, view: ImportView},
 *   "GET /player": {body: undefined, view: PlayerView},
 *   "DELETE /player": {body: undefined, view: PlayerView},
 *   "POST /player/code": {body: undefined, view: CarryCodeView},
 *   "POST /player/carry": {body: Carry, view: PlayerView},
 *   "GET /health": {body: undefined, view: HealthView},
 * }} Routes
 */
