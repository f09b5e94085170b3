// The tabs beside the film. Emits "tab" when another is opened.
"use strict";

window.review.define("tabs", ({ film, dom, emit }) => {
  dom.byId("tab-compare").hidden = !film.against;
  const buttons = [...dom.byId("tabs").children].filter((button) => !button.hidden);
  const names = buttons.map((button) => button.id.replace("tab-", ""));

  const tabs = {
    current: null,
    open(name) {
      if (!names.includes(name)) return;
      tabs.current = name;
      buttons.forEach((button, index) => {
        const chosen = names[index] === name;
        button.setAttribute("aria-selected", chosen);
        button.tabIndex = chosen ? 0 : -1;
        dom.byId(`panel-${names[index]}`).hidden = !chosen;
      });
      emit("tab", name);
    },
  };

  buttons.forEach((button, index) => {
    button.onclick = () => tabs.open(names[index]);
    button.onkeydown = (event) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined || event.altKey || dom.wasClicked(button)) return;
      event.preventDefault();
      tabs.open(names.at(to % names.length));
      buttons.at(to % names.length).focus();
    };
  });
  tabs.open(film.beats.length ? "beats" : "proof");
  return tabs;
});
