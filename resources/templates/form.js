// Runs in the PDF viewers that have scripts. Nothing that is read back depends on it.
// `typed` maps a number's name to [its first value, whether a sign means a change].
// `tracks` maps it to [its boxes' prefix, how many boxes, how many were ticked, what one box is worth].

function isTicked(name) {
  return String(doc.getField(name).value) !== "Off";
}

function numberIn(name, text) {
  var clean = String(text).replace(/\s/g, "").replace(/[\u2010-\u2015\u2212]/g, "-");
  var first = typed[name][0];
  if (clean === String(first) || !/^[-+]?\d+([-+]\d+)*$/.test(clean)) return first;
  var total = typed[name][1] && /^[-+]/.test(clean) ? first : 0;
  var terms = clean.match(/[-+]?\d+/g);
  for (var i = 0; i < terms.length; i++) total += parseInt(terms[i], 10);
  return total;
}

function boxesToNumber(name) {
  var track = tracks[name], count = 0;
  for (var i = 0; i < track[1]; i++) count += isTicked(track[0] + i) ? 1 : 0;
  busy = true;
  doc.getField(name).value = String(Math.max(0, typed[name][0] + (count - track[2]) * track[3]));
  busy = false;
}

function numberToBoxes(name, text) {
  var track = tracks[name];
  var count = track[2] + Math.round((numberIn(name, text) - typed[name][0]) / track[3]);
  for (var i = 0; i < track[1] && !busy; i++) {
    if (isTicked(track[0] + i) !== i < count) doc.getField(track[0] + i).value = i < count ? "Yes" : "Off";
  }
}

function lookUp(names, table) {
  var total = 0;
  for (var i = 0; i < names.length; i++) {
    var name = names[i];
    total += name in typed ? numberIn(name, doc.getField(name).valueAsString) : isTicked(name) ? 1 : 0;
  }
  return table[Math.max(0, Math.min(total, table.length - 1))];
}

var busy = false;
