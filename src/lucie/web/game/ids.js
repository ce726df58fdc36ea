/** A game's id, which may carry house rules: `lucie+redeals=3`. */

/** @param {string} id */
export const namedIn = (id) => id.split("+")[0];
/** @param {string} id */
export const hasHouseRules = (id) => id !== namedIn(id);
