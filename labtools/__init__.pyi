from .tables.datasets import load as load
from .toolbox.evaluate import (
    compare_features as compare_features,
    compare_k as compare_k,
    cross_validate as cross_validate,
)
from .toolbox.predict import (
    class_shares as class_shares,
    classify as classify,
    explain as explain,
    neighbors as neighbors,
    regress as regress,
)
from .toolbox.regression import (
    bootstrap_slope as bootstrap_slope,
    correlation as correlation,
    fitted_values as fitted_values,
    intercept as intercept,
    least_squares as least_squares,
    residuals as residuals,
    slope as slope,
)
from .toolbox.rows import (
    closest as closest,
    distance as distance,
    distances as distances,
    predict_knn as predict_knn,
    predict_knn_class as predict_knn_class,
    row_distance as row_distance,
)
from .toolbox.scores import (
    accuracy as accuracy,
    confusion as confusion,
    precision as precision,
    r_squared as r_squared,
    recall as recall,
    rmse as rmse,
    specificity as specificity,
)
from .toolbox.splitting import assign_folds as assign_folds, split as split
from .toolbox.units import (
    original_val as original_val,
    standard_units as standard_units,
    standardize as standardize,
)
