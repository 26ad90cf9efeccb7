// The view lives in the URL's fragment, so it can be shared and never reaches a server.

const parameters = () => new URLSearchParams(location.hash.slice(1));

const wanted = (name) => parameters().get(name);

/** What the URL asks for if that is on offer, else the first choice. */
const chosen = (name, choices) => choices.find((choice) => choice === wanted(name)) ?? choices[0];

/** The present view with some changes; null removes a parameter. */
function urlWith(changes) {
  const next = parameters();
  for (const [name, value] of Object.entries(changes)) {
    if (value == null) next.delete(name);
    else next.set(name, value);
  }
  return `#${next}`;
}

function go(changes) {
  location.hash = urlWith(changes);
}
