problem_format_version: 2025-09
name: Square root
uuid: 6f1c0d52-3b7e-4a19-9c55-2e8a7d40b3f1
type: scoring
