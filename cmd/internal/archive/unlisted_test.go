package archive

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/induna/induna/templates"
)

func TestPagesOfAKilledBuildAreRemovedOnceTheyAreUnwanted(t *testing.T) {
	dir := t.TempDir()
	build := func(files templates.Files, finish bool) {
		f, err := openFolder(dir)
		if err != nil {
			t.Fatal(err)
		}
		defer f.close()
		if err := f.replace(nil, files); err != nil {
			t.Fatal(err)
		}
		if !finish {
			return
		}
		for name := range files {
			f.listPage(name, true)
		}
		if err := f.saveManifest(); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "CNAME"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	build(templates.Files{"index.html": []byte("a"), "players/erased.html": []byte("Carol")}, false)
	build(templates.Files{"index.html": []byte("a")}, true)
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if err != nil || !slices.Equal(names, []string{manifestFolder, manifestName, "CNAME", "index.html"}) {
		t.Errorf("the site holds %q, %v", names, err)
	}
}
