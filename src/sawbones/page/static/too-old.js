// Tells a browser that is too old so. It is written for the oldest, which cannot read the rest.

(function () {
  var chrome = /Chrome\/(\d+)/.exec(navigator.userAgent);
  var firefox = /Firefox\/(\d+)/.exec(navigator.userAgent);
  // Safari got dialogs in 15.4.
  var isTooOld = !window.HTMLDialogElement || (chrome && chrome[1] < 100) || (firefox && firefox[1] < 115);
  document.getElementById("too-old").hidden = !isTooOld;
})();
