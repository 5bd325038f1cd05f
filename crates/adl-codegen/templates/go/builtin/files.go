package builtin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// resolve follows every symlink of a path whose end need not exist, and refuses a dangling one.
func resolve(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	if _, err := os.Lstat(path); err == nil {
		return "", errors.New("a symlink leads nowhere")
	}
	parent, err := resolve(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

// confine returns the real path if it lies in one of the roots.
func confine(path string, roots []string) (string, error) {
	if resolved, err := resolve(path); err == nil && path != "" {
		for _, root := range roots {
			base, err := resolve(root)
			if err != nil || root == "" {
				continue
			}
			if below, err := filepath.Rel(base, resolved); err == nil && filepath.IsLocal(below) {
				return resolved, nil
			}
		}
	}
	return "", fmt.Errorf("%q is outside the allowed roots", path)
}

func (c Config) load(args map[string]any) (path, content string, err error) {
	if path, err = confine(text(args, "file_path"), c.Allow); err != nil {
		return "", "", err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", "", errors.New("the path is not a regular file")
	}
	data, err := os.ReadFile(path)
	return path, string(data), err
}

func store(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}

func (c Config) read(args map[string]any) (result, error) {
	name := text(args, "file_path")
	images := []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tiff"}
	if slices.Contains(images, strings.ToLower(filepath.Ext(name))) {
		return nil, errors.New("images can't be read as text")
	}
	_, content, err := c.load(args)
	if err != nil {
		return nil, err
	}
	lines := slices.Collect(strings.Lines(content))
	offset, limit := count(args, "offset", 1), count(args, "limit", c.MaxLines)
	chosen := lines[min(offset-1, len(lines)):]
	chosen = chosen[:min(limit, len(chosen))]
	return result{
		"file_path": name, "offset": offset, "limit": limit, "lines_read": len(chosen),
		"total_lines": len(lines), "content": strings.Join(chosen, ""),
	}, nil
}

func (c Config) write(args map[string]any) (result, error) {
	name, content := text(args, "file_path"), text(args, "content")
	path, err := confine(name, c.Allow)
	if err != nil {
		return nil, err
	}
	return result{"file_path": name, "bytes_written": len(content)}, store(path, []byte(content))
}

func (c Config) edit(args map[string]any) (result, error) {
	path, content, err := c.load(args)
	if err != nil {
		return nil, err
	}
	old := text(args, "old_string")
	if old == "" || strings.Count(content, old) != 1 {
		return nil, errors.New("old_string must occur exactly once in the file")
	}
	content = strings.Replace(content, old, text(args, "new_string"), 1)
	return result{"file_path": text(args, "file_path"), "replacements": 1}, store(path, []byte(content))
}
