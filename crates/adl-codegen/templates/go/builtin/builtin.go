// Package builtin implements the tools Read, Write, Edit, Bash and Fetch, which deny by default.
package builtin

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"example.com/agent/internal/adl/settings"
)

// Config is what a built-in may do. Allow holds its roots, commands or domains.
type Config struct {
	Enabled, AllowDownloads, AllowInternal bool

	Allow                   []string
	MaxLines, MaxBytes      int
	Timeout                 time.Duration
	WorkingDir, DownloadDir string
}

// Tool is one built-in.
type Tool struct {
	id     string
	config Config
}

type result = map[string]any

// New configures the built-in from its TOOLS_<ID>_ variables.
func New(id string) *Tool {
	prefix := "TOOLS_" + strings.ToUpper(id) + "_"
	if !settings.Bool(prefix + "ENABLED") {
		return &Tool{id: id}
	}
	positive := func(key string, fallback int) int {
		if value := settings.Int(prefix+key, 0); value > 0 {
			return value
		}
		return fallback
	}
	list := "ALLOWED_ROOTS"
	switch id {
	case "bash":
		list = "WHITELIST"
	case "fetch":
		list = "ALLOWED_DOMAINS"
	}
	allow := settings.List(prefix + list)
	if allow == nil {
		for _, entry := range settings.Manifest.Builtins[id].Allow {
			allow = append(allow, settings.Expand(entry))
		}
	}
	return &Tool{id, Config{
		Enabled:        true,
		AllowDownloads: settings.Bool(prefix + "ALLOW_DOWNLOADS"),
		AllowInternal:  settings.Bool(prefix + "ALLOW_INTERNAL"),
		Allow:          allow,
		MaxLines:       positive("MAX_LINES", 2000),
		MaxBytes:       positive("MAX_BYTES", 10<<20),
		Timeout:        time.Duration(positive("TIMEOUT_SECONDS", 30)) * time.Second,
		WorkingDir:     settings.Get(prefix + "WORKING_DIR"),
		DownloadDir:    settings.Text(prefix+"DOWNLOAD_DIR", os.TempDir()),
	}}
}

// Enabled says whether the model is offered this tool.
func (t *Tool) Enabled() bool { return t.config.Enabled }

// GetName implements server.Tool.
func (t *Tool) GetName() string { return settings.Manifest.Builtins[t.id].Name }

// GetDescription implements server.Tool.
func (t *Tool) GetDescription() string { return settings.Manifest.Builtins[t.id].Description }

// GetParameters implements server.Tool.
func (t *Tool) GetParameters() map[string]any { return settings.Manifest.Builtins[t.id].Schema }

// Execute implements server.Tool.
func (t *Tool) Execute(ctx context.Context, args map[string]any) (string, error) {
	var (
		outcome result
		err     error
	)
	switch {
	case !t.config.Enabled:
		err = fmt.Errorf("the %s tool is not enabled", t.id)
	case t.id == "read":
		outcome, err = t.config.read(args)
	case t.id == "write":
		outcome, err = t.config.write(args)
	case t.id == "edit":
		outcome, err = t.config.edit(args)
	case t.id == "bash":
		outcome, err = t.config.bash(ctx, args)
	case t.id == "fetch":
		outcome, err = t.config.fetch(ctx, args)
	default:
		err = fmt.Errorf("%s is not a built-in tool", t.id)
	}
	if err != nil {
		return "", err
	}
	encoded, err := json.Marshal(outcome)
	return string(encoded), err
}

func text(args map[string]any, key string) string {
	value, _ := args[key].(string)
	return value
}

func count(args map[string]any, key string, fallback int) int {
	if value, _ := args[key].(float64); value >= 1 {
		return int(min(value, 1<<30))
	}
	return fallback
}
