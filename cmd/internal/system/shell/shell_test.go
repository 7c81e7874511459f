package shell

import (
	"os/exec"
	"testing"
)

func TestAShellReadsAPathAsItWas(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	for _, path := range []string{"club", "my club", "$HOME", "a'b", `a"b`, "`id`", `a\b`, "~", "*", "a;b", "#1", "a\nb", "{a,b}", "Zoë's (1) & 2!"} {
		got, err := exec.CommandContext(t.Context(), "sh", "-c", "printf '<%s>' "+quoteForUnix(path)).Output()
		if err != nil || string(got) != "<"+path+">" {
			t.Errorf("%q was read as %q, %v", path, got, err)
		}
	}
}

func TestPathsForWindows(t *testing.T) {
	for path, want := range map[string]string{
		`C:\club`:        `C:\club`,
		`C:\My Club`:     `"C:\My Club"`,
		`C:\My Club\`:    `"C:\My Club\."`,
		`C:\Anne's,1879`: `"C:\Anne's,1879"`,
		`C:\Anne's $5`:   `'C:\Anne''s $5'`,
	} {
		if got := quoteForWindows(path); got != want {
			t.Errorf("%s is written %s, want %s", path, got, want)
		}
	}
}

func TestAdviceGetsTheClubsFlags(t *testing.T) {
	club := Commands{Data: "-club", Config: "other.toml"}
	service := Commands{Service: true, Settings: "shell.go"}
	for _, c := range []struct{ got, want string }{
		{club.Display("run: `induna login`; nothing was done"), "run:\n\n    induna login --data ./-club --config other.toml\n\nnothing was done"},
		{club.Inline("run: `induna login`"), "run: `induna login --data ./-club --config other.toml`"},
		{club.Display("no game `induna x; rm y`"), "no game `induna x; rm y`"},
		{service.Line("doctor"), "sudo induna doctor"},
		{service.Line("serve"), "sudo systemctl restart induna"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
