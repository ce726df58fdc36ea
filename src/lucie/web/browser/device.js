/** What kind of device this is, where no feature can tell. Only a page knows: a worker sees an iPad as a Mac. */

/** An iPad calls itself a Mac, but no Mac has a touch screen. */
export const isIOS =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0);

export const isOnHomeScreen =
  matchMedia("(display-mode: standalone)").matches || Object(navigator).standalone === true;
