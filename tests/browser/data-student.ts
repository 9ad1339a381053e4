import { expect } from "./student.ts";

/** The data panel as a student works it. */
export class Panel {
  constructor(student) {
    this.student = student;
    this.dialog = student.page.getByRole("dialog", { name: "Data", exact: true });
    this.title = this.dialog.getByRole("heading");
    this.grid = this.dialog.getByRole("grid");
  }

  static async open(student) {
    const panel = new Panel(student);
    await student.button("Data").click();
    await expect(panel.dialog).toBeVisible();
    return panel;
  }

  async close() {
    await this.student.page.keyboard.press("Escape");
    await expect(this.dialog).toBeHidden();
  }

  head(name) {
    const named = this.student.page.getByTitle(name, { exact: true });
    return this.dialog.getByRole("columnheader").filter({ has: named });
  }

  /** "missing", "mean" or "sd". */
  figure(name, line) {
    return this.head(name).locator(`[data-line=${line}] span`);
  }

  /** The cells in view of a row, counted from 1. */
  cells(row) {
    return this.grid.locator(`[aria-rowindex="${row + 1}"] [role=gridcell]`);
  }

  role(role) {
    return this.dialog.locator(`[data-role=${role}]`);
  }

  field(label) {
    return this.dialog.getByLabel(label, { exact: true });
  }
}

/** The name of the student's data, as the open lab shows it while it works on it. */
export const dataInUse = (student) => student.page.locator(".scenes button[aria-current=true]");

/** Through the file dialog. */
export async function pick(student, label, files) {
  const chooser = student.page.waitForEvent("filechooser");
  await student.button(label).click();
  const list = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  await (await chooser).setFiles(list);
}

/** Through the real clipboard, into whatever has the focus. */
export async function paste({ page }, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/** Stops the run, and with it the drawing, which is slow without a graphics card. */
export async function pause(student) {
  if (await student.button("Pause").isVisible()) await student.press("Pause");
}
