// Package browsertest drives headless Chromium for tests. Only tests may import it.
package browsertest

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// timeout ends a step that will never succeed. It measures nothing.
const timeout = time.Minute

// Tab is one tab of a browser. Each method waits for what it needs, and fails
// the test if that never comes. Selectors are CSS.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// Start opens a browser with an empty profile, until the test ends. Without
// Chromium it skips the test or, if CI is set, fails it.
func Start(t testing.TB) *Tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("chromium is needed in CI: %v", err)
	}
	if err != nil {
		t.Skip("skipped: chromium is not on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1280, 800),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	// The test's own context ends before its clean-up, too soon to close the browser in good order.
	ctx, cancel := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(cancel)
	return open(ctx, t)
}

func open(parent context.Context, t testing.TB) *Tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("starting chromium: %v", err)
	}
	return &Tab{t, ctx}
}

// NewTab opens another tab, with the same cookies.
func (b *Tab) NewTab() *Tab {
	b.t.Helper()
	return open(b.ctx, b.t)
}

func run[T any](b *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(b.ctx, timeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func must[T any](b *Tab, what string, action chromedp.Action[T]) T {
	b.t.Helper()
	value, err := run(b, action)
	if err != nil {
		b.t.Fatalf("%s: %v", what, err)
	}
	return value
}

// Go loads a page.
func (b *Tab) Go(url string) {
	b.t.Helper()
	must(b, "loading a page", chromedp.Navigate(url))
}

// Eval returns the value of a JavaScript expression, as a string.
func (b *Tab) Eval(expression string) string {
	b.t.Helper()
	return must(b, expression, chromedp.Evaluate[string]("String("+expression+")"))
}

// Wait returns once the page has loaded and a JavaScript expression is true of it.
// The page may be replaced meanwhile.
func (b *Tab) Wait(expression string) {
	b.t.Helper()
	for end := time.Now().Add(timeout); ; time.Sleep(20 * time.Millisecond) {
		done, err := run(b, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+")"))
		if done {
			return
		}
		if time.Now().After(end) {
			b.t.Fatalf("never true: %s (error: %v)\nThe page says:\n%s", expression, err, b.Eval("document.body.innerText"))
		}
	}
}

// See waits for an element to be visible and to hold some text, which may be empty.
func (b *Tab) See(selector, text string) {
	b.t.Helper()
	b.Wait(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.checkVisibility() && e.innerText.includes(%q))", selector, text))
}

// Click clicks an element with the mouse. It does not wait for what follows.
func (b *Tab) Click(selector string) {
	b.t.Helper()
	b.See(selector, "")
	// By position, since a node's identity is lost whenever a page redraws it.
	at := must(b, "finding "+selector, chromedp.Evaluate[[2]float64](fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest"});
		const r = e.getBoundingClientRect();
		return [r.x + r.width / 2, r.y + r.height / 2];
	})(document.querySelector(%q))`, selector)))
	must(b, "clicking "+selector, chromedp.MouseClickXY(at[0], at[1]))
}

// ClickAt clicks the point of the window that a JavaScript expression gives as [x, y].
func (b *Tab) ClickAt(expression string) {
	b.t.Helper()
	at := must(b, expression, chromedp.Evaluate[[2]float64](expression))
	must(b, "clicking a point", chromedp.MouseClickXY(at[0], at[1]))
}

// Drag moves the mouse with its button down, from one point of the window to another.
func (b *Tab) Drag(from, to image.Point) {
	b.t.Helper()
	held := func(p *input.DispatchMouseEventParams) { p.Buttons = 1 }
	must(b, "dragging", chromedp.Steps(
		chromedp.MouseEvent(chromedp.MouseMoved, float64(from.X), float64(from.Y)),
		chromedp.MouseEvent(chromedp.MousePressed, float64(from.X), float64(from.Y), chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(chromedp.MouseMoved, float64(to.X), float64(to.Y), chromedp.ButtonLeft, held),
		chromedp.MouseEvent(chromedp.MouseReleased, float64(to.X), float64(to.Y), chromedp.ButtonLeft, chromedp.ClickCount(1)),
	))
}

// TabBack presses Shift and Tab.
func (b *Tab) TabBack() {
	b.t.Helper()
	must(b, "pressing Shift and Tab", chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
}

// Upload chooses files in a field.
func (b *Tab) Upload(selector string, files ...string) {
	b.t.Helper()
	must(b, "choosing files", chromedp.SetUploadFiles(selector, files))
}

// Type presses keys in a field, in place of what it held.
func (b *Tab) Type(selector, text string) {
	b.t.Helper()
	b.See(selector, "")
	b.Eval(fmt.Sprintf("(e => { e.focus(); e.select() })(document.querySelector(%q))", selector))
	must(b, "typing in "+selector, chromedp.KeyEvent(text))
}

// Press presses keys, given as a letter or by a name such as "ArrowLeft".
func (b *Tab) Press(keys ...string) {
	b.t.Helper()
	named := map[string]string{
		"ArrowLeft": kb.ArrowLeft, "ArrowRight": kb.ArrowRight, "ArrowDown": kb.ArrowDown, "Home": kb.Home, "End": kb.End,
		"Tab": kb.Tab, "Enter": kb.Enter, "Escape": kb.Escape,
	}
	for _, key := range keys {
		must(b, "pressing "+key, chromedp.KeyEvent(cmp.Or(named[key], key)))
	}
}

// Screen sets the window's size in pixels, and whether the reader prefers dark pages.
func (b *Tab) Screen(width, height int64, dark bool) {
	b.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	must(b, "setting the screen", chromedp.Steps(
		chromedp.EmulateViewport(width, height),
		chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			media := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}}
			_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, media)
			return err
		}),
	))
}

// Screenshot writes what the window shows to a PNG file.
func (b *Tab) Screenshot(file string) {
	b.t.Helper()
	if err := os.WriteFile(file, must(b, "taking a screenshot", chromedp.CaptureScreenshot()), 0o600); err != nil {
		b.t.Fatal(err)
	}
}
