mod variation;
