// The shapes of what the server sends. Only the type checker reads this file.

/**
 * @typedef {object} Parts
 * @property {Record<string, string>} words
 * @property {Door} [door]
 * @property {Card} [card]
 * @property {Me | null} [me]
 * @property {Order} [order]
 * @property {Sheet[]} [sheet]
 * @property {Step[]} [log] oldest first
 * @property {Ground | null} [map]
 * @property {Pieces | null} [tokens]
 * @property {Page | null} [handout]
 * @property {Page[]} [handouts]
 * @property {Page | null} [recap]
 */

/**
 * @typedef {object} Door
 * @property {"pick" | "asked" | "seated" | "screen" | "dropped"} state
 * @property {string} language
 * @property {{handle: string, name: string, taken: boolean}[]} places
 * @property {string} name
 */

/**
 * @typedef {object} Card
 * @property {string} id
 * @property {"wait" | "declare" | "turn" | "answer" | "roll" | "proposed"} kind
 * @property {string} title
 * @property {boolean} urgent
 * @property {string[]} notes
 * @property {Group[]} groups
 * @property {Roll | null} roll
 * @property {Pieces["areas"] | null} aim the seat's own area as it lies now, if a point can be aimed at
 * @property {Button[]} buttons
 * @property {string[]} moves the tokens that this seat may drag
 */

/**
 * @typedef {object} Group
 * @property {string} name
 * @property {string} label
 * @property {"chips" | "list" | "many" | "number" | "text"} style
 * @property {string | number | null} [value]
 * @property {number | null} [least]
 * @property {number | null} [most]
 * @property {Option[]} options
 */

/** @typedef {{key: string, label: string, note: string, chosen: boolean, refused: string}} Option */
/** @typedef {{key: string, label: string, note: string, main: boolean, refused: string}} Button */
/** @typedef {{sides: number, faces?: number[] | null}} Die */
/** @typedef {{name: string, title: string, prompt: string, dice: Die[]}} Roll */
/** @typedef {{path: Point[], label: string, refused: string}} Move */
/** @typedef {{ok: boolean, says: string, move?: Move}} Reply */

/**
 * @typedef {object} Me
 * @property {string} name
 * @property {string} initials
 * @property {string | null} portrait
 * @property {{now: number, most: number} | null} life
 * @property {string} line
 */

/**
 * @typedef {object} Order
 * @property {string} title
 * @property {string} subtitle
 * @property {OrderRow[]} rows
 * @property {{who: string, what: string, left: string}[]} casts
 * @property {Score[]} scores
 */

/**
 * @typedef {object} OrderRow
 * @property {string} name
 * @property {number} side
 * @property {boolean} mine
 * @property {boolean} turn
 * @property {string} health
 * @property {number | null} life from 0 to 1
 * @property {string[]} states
 * @property {string} line
 * @property {boolean} out
 * @property {string | null} portrait
 */

/** @typedef {{side: string, points: number, of: number, turn: boolean, wins: boolean, note: string}} Score */
/** @typedef {{name: string, sections: {title: string, lines: Fact[]}[]}} Sheet */
/** @typedef {{label: string, value: string}} Fact */
/** @typedef {{n: number, title: string, lines: string[], dice: string[], heading: boolean}} Step */

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Corners of a rectangle, or the ends of a line */

/**
 * @typedef {object} Ground
 * @property {number} width
 * @property {number} height
 * @property {{step: number, x: number, y: number} | null} grid
 * @property {{id: string, x: number, y: number, width: number, height: number} | null} picture
 * @property {Corners[] | null} seen null is the whole map
 * @property {Corners[] | null} lit
 * @property {Corners[]} walls
 * @property {{line: Corners, kind: string, open: boolean | null}[]} doors
 * @property {{kind: string, pieces: Point[][]}[]} terrain
 */

/**
 * @typedef {object} Pieces
 * @property {Token[]} tokens
 * @property {{kind: string, pieces: Point[][], label: string}[]} areas
 * @property {{n: number, x: number, y: number} | null} ping
 */

/**
 * @typedef {object} Token
 * @property {string} id
 * @property {number} x
 * @property {number} y
 * @property {number} radius
 * @property {string} label
 * @property {string} name
 * @property {number} side
 * @property {boolean} mine
 * @property {boolean} turn
 * @property {boolean} out
 * @property {boolean} stealth
 * @property {string} note
 * @property {number | null} life
 * @property {string | null} portrait
 */

/** @typedef {{title: string, blocks: Block[]}} Page */
/** @typedef {{text: string, styles: string[], picture: string | null}} Span */

/**
 * @typedef {object} Block
 * @property {"text" | "heading" | "code" | "rule" | "table"} kind
 * @property {number} level
 * @property {string} marker
 * @property {number | boolean} quoted
 * @property {Span[]} spans
 * @property {Span[][][]} rows
 */

export {};
