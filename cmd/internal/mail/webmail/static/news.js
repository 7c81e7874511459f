const { dataset } = document.body;
const byID = (id) => document.getElementById(id);

// refresh brings the parts marked data-live up to date, and leaves the rest alone.
export async function refresh() {
  const response = await fetch(location.href);
  if (response.redirected) {
    location.replace(response.url);
    return;
  }
  // The open letter may have been deleted, which is no reason to take it off the screen.
  if (response.status === 404) return;
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const { innerHTML, childNodes } = fresh.getElementById(part.id);
    if (part.innerHTML !== innerHTML) part.replaceChildren(...childNodes);
  }
  document.title = fresh.title;
}

let fading;

// announce is for mail that the warning over the reply box does not point to.
function announce() {
  const arrival = byID("arrival");
  arrival.hidden = arrival.querySelector("a")?.href === byID("open-newer")?.href;
  clearTimeout(fading);
  fading = setTimeout(() => (arrival.hidden = true), 10000);
}

// pause ends early if the tab is shown or hidden.
function pause(milliseconds) {
  return new Promise((resolve) => {
    const timeout = AbortSignal.timeout(milliseconds);
    timeout.addEventListener("abort", resolve);
    document.addEventListener("visibilitychange", resolve, { signal: timeout });
  });
}

// look returns what is wrong, if anything.
async function look() {
  // A browser allows few connections to one host, so only a tab in sight holds one open.
  const wait = document.hidden ? "" : "&wait";
  const response = await fetch(`${dataset.home}/news?after=${dataset.newest}${wait}`, { headers: { Accept: "text/plain" } });
  const answer = await response.text();
  if (!response.ok) return answer;
  if (Number(answer) > 0) {
    await refresh();
    dataset.newest = Number(answer);
    announce();
  }
  return "";
}

export async function watchMail() {
  for (let failures = 0; ; ) {
    const trouble = await look().catch(() => "The post office is not answering. Is induna serve still running?");
    failures = trouble ? failures + 1 : 0;
    // One failure may be only this page being left.
    byID("offline").textContent = trouble;
    byID("offline").hidden = failures < 2;
    if (trouble || document.hidden) await pause(trouble ? 2000 : 5000);
  }
}
