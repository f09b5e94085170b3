// Small helpers for elements and pointers. Strings become text nodes, never markup.
"use strict";

window.review.define("dom", () => {
  const byId = (id) => document.getElementById(id);

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
  const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);

  function onToggle(button, changed) {
    button.addEventListener("click", () => {
      press(button, !isPressed(button));
      changed(isPressed(button));
    });
  }

  // Beside (x, y) in its positioned parent, on whichever side has the room.
  function showTip(tip, text, x, y) {
    tip.hidden = !text;
    if (!text) return;
    if (tip.textContent !== text) tip.textContent = text;
    const beside = (at, size, room) =>
      Math.max(0, at + 14 + size > room ? at - 14 - size : at + 14);
    tip.style.left = `${beside(x, tip.offsetWidth, tip.offsetParent.clientWidth)}px`;
    tip.style.top = `${beside(y, tip.offsetHeight, tip.offsetParent.clientHeight)}px`;
  }

  // Calls moved(event, dragged) for a click or a tap, and all along a drag. A finger may be about
  // to scroll the page, so it counts only once it lifts or goes sideways.
  function onDrag(element, moved) {
    const SLACK = 4;
    let start = null;
    let dragged = false;
    element.addEventListener("pointerdown", (event) => {
      start = event.isPrimary && event.button === 0 ? event : null;
      dragged = false;
      if (!start) return;
      element.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") moved(event, false);
    });
    element.addEventListener("pointermove", (event) => {
      dragged ||= start !== null && Math.abs(event.clientX - start.clientX) > SLACK;
      if (start && dragged) moved(event, true);
    });
    element.addEventListener("pointerup", (event) => {
      if (start?.pointerType === "touch" && !dragged) moved(event, false);
      start = null;
    });
    element.addEventListener("pointercancel", () => (start = null));
  }

  // A control that has the focus only because it was clicked leaves space and arrows to the film.
  let clicked = null;
  document.addEventListener("pointerdown", (event) => {
    clicked =
      event.target.closest("button, summary, select") ?? event.target.closest("label")?.control;
  });
  document.addEventListener("focusout", (event) => {
    if (event.target === clicked) clicked = null;
  });
  const wasClicked = (element) => element === clicked;

  return { byId, make, isPressed, press, onToggle, showTip, onDrag, wasClicked };
});
