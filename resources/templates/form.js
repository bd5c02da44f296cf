// Runs in the PDF viewers that have scripts. Nothing that is read back depends on it.
// `typed` maps a number's name to [its first value, whether a sign means a change].
// `tracks` maps it to [its boxes' prefix, how many boxes, how many were ticked, what one box is worth].

function isTicked(name) {
  return String(doc.getField(name).value) !== "Off";
}

// A sign means a change of `held`. Anything that is not a number gives null.
function numberIn(name, text, held) {
  var clean = String(text).replace(/\s/g, "").replace(/[\u2010-\u2015\u2212]/g, "-");
  if (clean === String(typed[name][0])) return typed[name][0];
  if (!/^=?[-+]?\d+([-+]\d+)*$/.test(clean)) return null;
  var total = typed[name][1] && /^[-+]/.test(clean) ? held : 0;
  var terms = clean.match(/[-+]?\d+/g);
  for (var i = 0; i < terms.length; i++) total += parseInt(terms[i], 10);
  return total;
}

function heldBy(name) {
  var number = numberIn(name, doc.getField(name).valueAsString, typed[name][0]);
  return number === null ? typed[name][0] : number;
}

// By the time of a commit, Firefox has already replaced the number that a sign changes.
function enterNumber(name) {
  entered[name] = heldBy(name);
}

// A sum becomes its total at once, since Firefox would keep +12 as 12.
function commitNumber(name) {
  if (!event.willCommit || busy) return;
  var total = numberIn(name, event.value, name in entered ? entered[name] : typed[name][0]);
  if (total === null) return;
  var readAsChange = total < 0 && typed[name][1] && total !== typed[name][0];
  totals[name] = { sum: String(event.value), total: (readAsChange ? "=" : "") + total };
  event.value = totals[name].total;
  entered[name] = total;
  if (name in tracks) numberToBoxes(name, total);
}

function boxesToNumber(name) {
  var track = tracks[name], count = 0;
  for (var i = 0; i < track[1]; i++) count += isTicked(track[0] + i) ? 1 : 0;
  busy = true;
  doc.getField(name).value = String(Math.max(0, typed[name][0] + (count - track[2]) * track[3]));
  busy = false;
}

function numberToBoxes(name, total) {
  var track = tracks[name];
  var count = track[2] + Math.round((total - typed[name][0]) / track[3]);
  for (var i = 0; i < track[1]; i++) {
    if (isTicked(track[0] + i) !== i < count) doc.getField(track[0] + i).value = i < count ? "Yes" : "Off";
  }
}

// Chromium takes a total only from a calculation, and Firefox redraws only the numbers that have one.
function showTotal(name) {
  if (name in totals && String(event.value) === totals[name].sum) event.value = totals[name].total;
}

function lookUp(names, table) {
  var total = 0;
  for (var i = 0; i < names.length; i++) {
    var name = names[i];
    total += name in typed ? heldBy(name) : isTicked(name) ? 1 : 0;
  }
  return table[Math.max(0, Math.min(total, table.length - 1))];
}

var busy = false, totals = {}, entered = {};
