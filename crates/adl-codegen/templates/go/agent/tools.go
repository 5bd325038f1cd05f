package agent

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/inference-gateway/adk/server"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"example.com/agent/internal/adl/settings"
)

// NewTool pairs a handler with the name, description and schema that the manifest gives the id.
func NewTool(id string, handler func(context.Context, map[string]any) (string, error)) server.Tool {
	tool := settings.Manifest.Tools[id]
	return server.NewBasicTool(tool.Name, tool.Description, tool.Schema, handler)
}

// NotImplemented is the answer of a tool that nobody has filled in.
func NotImplemented(id string) error { return fmt.Errorf("the tool %s is not implemented", id) }

func parameters(tool server.Tool) map[string]any {
	if schema := tool.GetParameters(); len(schema) > 0 {
		return schema
	}
	return textArguments()
}

func textArguments(names ...string) map[string]any {
	properties := map[string]any{}
	for _, name := range names {
		properties[name] = map[string]any{"type": "string"}
	}
	return map[string]any{"type": "object", "properties": properties, "required": append([]string{}, names...)}
}

// checkedTool is a tool with its schema, which is nil if an MCP server sent one that we can't read.
type checkedTool struct {
	server.Tool
	schema *jsonschema.Schema
}

func systemPrompt() string {
	prompt := os.Getenv("A2A_AGENT_SYSTEM_PROMPT")
	if prompt == "" {
		prompt = settings.Manifest.SystemPrompt
	}
	if len(settings.Manifest.Skills) > 0 {
		prompt += "\n\nAVAILABLE SKILLS:\nCall load_skill with a skill's name to read its instructions.\n"
	}
	for _, skill := range settings.Manifest.Skills {
		prompt += "- " + skill.Name + ": " + skill.Description + "\n"
	}
	return prompt
}

func skillTool() server.Tool {
	folder := settings.Text("A2A_SKILLS_DIR", ".agents/skills")
	load := func(_ context.Context, args map[string]any) (string, error) {
		for _, skill := range settings.Manifest.Skills {
			if args["name"] != skill.Name && args["name"] != skill.ID {
				continue
			}
			data, err := os.ReadFile(filepath.Join(folder, skill.ID, "SKILL.md"))
			text := strings.ReplaceAll(string(data), "\r\n", "\n")
			if _, body, found := strings.Cut(text, "\n---\n"); found && strings.HasPrefix(text, "---\n") {
				text = body
			}
			return strings.TrimSpace(text), err
		}
		return "", fmt.Errorf("there is no skill named %q", args["name"])
	}
	return server.NewBasicTool("load_skill", "Read the instructions of an available skill.", textArguments("name"), load)
}
