max_score: 60
require_pass: secret/1-squares
output_validator_args: [float_absolute_tolerance, "0.001"]
