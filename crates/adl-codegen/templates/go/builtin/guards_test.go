package builtin

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func allowing(id string, allow ...string) *Tool {
	return &Tool{id, Config{Enabled: true, Allow: allow, MaxLines: 9, MaxBytes: 99, Timeout: time.Minute}}
}

// expect checks that the answer, or "refused: " and the error, contains want.
func expect(t *testing.T, tool *Tool, args map[string]any, want string) {
	t.Helper()
	got, err := tool.Execute(t.Context(), args)
	if err != nil {
		got = "refused: " + err.Error()
	}
	if !strings.Contains(got, want) {
		t.Errorf("%s %v gave %q, want %q", tool.id, args, got, want)
	}
}

func TestFilesStayInTheirRoots(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	if err := errors.Join(os.Symlink(outside, root+"/link"), os.Symlink(outside+"/new", root+"/dangling")); err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"read", "write", "edit"} {
		for _, path := range []string{"/../" + filepath.Base(outside) + "/a", "/link/a", "/dangling", "/dangling/a", "-sibling/a"} {
			expect(t, allowing(id, root), result{"file_path": root + path}, "outside the allowed roots")
		}
		expect(t, allowing(id), result{"file_path": root + "/a"}, "outside the allowed roots")
	}
	file := root + "/new/notes.txt"
	expect(t, allowing("write", root), result{"file_path": file, "content": "a\nb\n"}, `"bytes_written":4`)
	expect(t, allowing("edit", root), result{"file_path": file, "old_string": "b", "new_string": "c"}, `"replacements":1`)
	expect(t, allowing("read", root), result{"file_path": file, "offset": 2.0}, `"content":"c\n"`)
}

func TestCommandsMatchByWholeWords(t *testing.T) {
	tool := allowing("bash", "echo hi")
	for _, command := range []string{"", "echo", "echo high", "echo hi; echo b", "echo hi && echo b", "echo hi $(echo b)", "echo hi\necho b", "echo hi 'a"} {
		expect(t, tool, result{"command": command}, "refused: ")
	}
	expect(t, allowing("bash"), result{"command": "echo hi"}, "allow-list")
	expect(t, tool, result{"command": "echo hi 'a; b'"}, `"output":"hi a; b\n"`)
}

func TestFetchChecksEveryHop(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/away" {
			http.Redirect(w, r, "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1), http.StatusFound)
		}
	}))
	defer site.Close()
	tool := allowing("fetch", "127.0.0.1")
	expect(t, allowing("fetch"), result{"url": site.URL}, "allowed domains")
	expect(t, tool, result{"url": site.URL}, "internal addresses")
	tool.config.AllowInternal = true
	expect(t, tool, result{"url": site.URL}, `"status_code":200`)
	expect(t, tool, result{"url": site.URL + "/away"}, "allowed domains")
	expect(t, tool, result{"url": site.URL, "save_path": "page"}, "allow_downloads")
}
