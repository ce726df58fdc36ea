/** The coach's share of the page. */

export function installCoach() {}
